-- Bites whoever stands on the shore.
return npc {
  extends = "enemy",
  body = { terrain = { water = { blocked = false, speed = 2 }, floor = { blocked = true } } },
  look = { shape = "fish", color = "blue" },
  replaces = state "idle" { go = "somewhere()", to("chase", "reachable(hero)"), to("idle", "done") },
}
