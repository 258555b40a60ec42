-- Guards every third level, and leaves a star.
return npc {
  extends = "enemy",
  look = { shape = "wizard" },
  needs = { health = { value = "12 * level", max = 999 } },
  body = { radius = 0.8, speed = 2, priority = 1 },
  components = { gun = {} },
  on_death = function(self) self:spawn("star") end,
  replaces = state "fight" {
    brain = pick {
      action "ring" {
        set = { ["gun.barrels"] = 14, ["gun.spread"] = 360 },
        perform = { "fire", target = "hero", windup = 0.9 }, takes = 1,
      },
      action "fan" {
        set = { ["gun.barrels"] = 5, ["gun.spread"] = 50 },
        perform = { "fire", target = "hero", windup = 0.6 }, takes = 1,
      },
      action "stomp" { weight = 2, go = "hero", within = 3, or_near = true, timeout = 1.5 },
      action "call" {
        cooldown = 8, say = "To me!", takes = 1,
        enter = function(self) self:spawn("brute", self, { awake = true }) end,
      },
    },
  },
}
