-- Builds a wall in a random cell, in every tick.
return npc {
  brain = action "build" {
    tick = function(self) self:spawn("wall", { math.random(250) - 0.5, math.random(250) - 0.5 }) end,
  },
}
