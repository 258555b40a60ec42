-- Blending and switching at once: the states choose behaviours, weights blend them, and rocks always come first.
local rocks = avoid { priority = 1 }

return npc {
  params = { huddle = { value = 1, min = 0, max = 3 } },
  computed = { company = "count(sheep, 6)" },
  body = { speed = 5.5, force = 16, radius = 0.55, solid = true },
  senses = { range = 11, angle = 300, memory = 3, delay = 0.2 },

  brain = machine {
    to("flee", "sees(wolf) or heard('bleat') and distance(wolf) < 18"),
    state "graze" { to("amble", "often(0.25)") },
    state "amble" {
      speed = 1.2,
      steer = { wander {}, separation {}, seek { "meadow", when = "not at(meadow)" }, rocks },
      to("graze", "at(meadow) and often(0.5)"),
    },
    state "flee" {
      ---@param self Self
      enter = function(self) self:broadcast("bleat", { within = 9 }) end,
      steer = {
        evade { "wolf", weight = 2 },
        flock { radius = 5, weight = "huddle" },
        cohesion { radius = 25, weight = "3 * huddle" },
        contain {},
        rocks,
      },
      to("settle", "not last_seen(wolf) and distance(wolf) > 20"),
    },
    state "settle" {
      speed = 2.5,
      steer = { seek "meadow", flock { radius = 5, weight = 0.5 }, rocks },
      to("amble", "distance(meadow) < 6 or timer > 15"),
    },
  },
}
