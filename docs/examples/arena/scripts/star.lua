return thing {
  dies = "at(hero)",
  on_death = function(self) self.hero:add("gun.barrels", 1) end,
}
