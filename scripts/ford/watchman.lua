-- Walks the route that its entity in the level refers to.
return npc {
  vars = { round = false },
  body = { speed = 1.5 },
  look = { shape = "guard" },
  brain = action "watching" { go = "round" },
}
