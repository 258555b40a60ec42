-- Follows one scent, and lays the other for those who go the opposite way. It tops each cell up to a strength
-- that fades from when it set out, so every trail rises toward where it began.
local roam = wander { weight = 1.5 }

return npc {
  computed = { strength = "100 * 0.7 ^ timer" },
  body = { speed = 4, force = 30, radius = 0.3 },
  look = { shape = "ant" },

  brain = machine {
    state "search" {
      steer = { climb "to_food", roam, avoid {} },
      rates = { ["here.to_nest"] = "5 * max(strength - here.to_nest, 0)" },
      to("carry", "at(food)"),
    },
    state "carry" {
      steer = { climb "to_nest", roam, avoid {} },
      rates = { ["here.to_food"] = "5 * max(strength - here.to_food, 0)" },
      to("deliver", "at(nest)"),
    },
    state "deliver" { takes = 0.2, changes = { ["nest.stock"] = 1 }, to("search", "done") },
  },
}
