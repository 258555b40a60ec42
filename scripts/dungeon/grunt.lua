return npc { extends = "enemy", look = { color = "green" } }
