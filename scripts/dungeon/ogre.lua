return npc {
  extends = "enemy",
  needs = { health = { value = 90, max = 90 } },
  vars = { pace = 2.5, reach = 1.8 },
  body = { radius = 0.8 },
  replaces = state "attack" { takes = 2, changes = { ["hero.health"] = -15, ["hero.stunned"] = 1 }, to("chase", "done") },
}
