return npc {
  extends = "enemy",
  needs = { health = "3 + level" },
  replaces = state "fight" {
    brain = loop {
      action "close" { go = "hero", within = 3.5 },
      action "lunge" { perform = { "dash", target = "hero", windup = 0.35, damage = 2 }, face = "hero", takes = 0.8 },
      action "pant" { takes = 0.6 },
    },
  },
}
