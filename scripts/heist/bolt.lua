-- With no force, a body flies on as it was launched.
return npc {
  body = { force = 0, radius = 0.1 },
  look = { shape = "arrow" },
  dies = "touching_wall or at(thief)",
  on_death = function(self)
    if self:at("thief") then self.thief:add("health", -10) end
  end,
}
