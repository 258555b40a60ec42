return thing {
  dies = "at(hero) and hero.health < 10",
  on_death = function(self) self.hero:add("health", 2) end,
}
