-- Walks to its goal and to a random open point, in turn.
return npc {
  vars = { goal = false },
  brain = sequence { action "commute" { go = "goal", within = 1 }, action "roam" { go = "somewhere()" } },
}
