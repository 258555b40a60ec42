return npc {
  extends = "enemy",
  vars = { pace = 6, damage = 2 },
  body = { solid = false, terrain = { water = { blocked = false }, wall = { blocked = false } } },
  senses = { range = 30 },
  look = { shape = "bird", color = "black" },
}
