return npc {
  extends = "enemy",
  look = { color = "orange" },
  adds = { to("flee", "health < 15"), state "flee" { go = "lair", rates = { health = 3 }, to("idle", "health > 25") } },
}
