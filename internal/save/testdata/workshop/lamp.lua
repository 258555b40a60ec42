-- A thing that puts out another as it goes.
return thing {
  needs = { oil = { value = 9, rate = -1 } },
  vars = { owner = "clerk" },
  on_death = function(self)
    if self.lamp then self.lamp:die() end
  end,
}
