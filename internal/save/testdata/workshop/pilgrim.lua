return npc { brain = action "yearn" { go = "point(-5, 2)", or_near = true, stay = true } }
