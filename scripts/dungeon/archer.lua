-- Shoots across water, but not through walls.
return npc {
  extends = "enemy",
  vars = { reach = 8, damage = 3 },
  look = { shape = "ranger", color = "red" },
}
