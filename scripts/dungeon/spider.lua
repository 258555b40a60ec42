return npc {
  extends = "enemy",
  vars = { pace = 6 },
  look = { shape = "bug", color = "black" },
  replaces = state "attack" { takes = 0.8, changes = { ["hero.poisoned"] = 3 }, to("chase", "done") },
}
