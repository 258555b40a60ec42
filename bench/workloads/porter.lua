-- Opens or shuts a random door, in every tick.
return npc {
  brain = action "work" {
    tick = function(self)
      local door = self["door-" .. math.random(100)]
      door:set("shut", not door.shut)
    end,
  },
}
