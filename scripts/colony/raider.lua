-- Attacks whom it can get to, and else the wall.
return npc {
  needs = { health = 60 },
  dies = "health <= 0",
  body = { speed = 4, solid = true },
  look = { shape = "bandit" },
  brain = selector {
    action "attack" { go = "colonist", takes = 1, changes = { ["target.health"] = -6 } },
    action "smash" { go = "wall", takes = 1, changes = { ["target.health"] = -5 } },
    action "lurk" { takes = 1 },
  },
}
