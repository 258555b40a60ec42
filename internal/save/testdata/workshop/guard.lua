-- Routes, a machine with history, and senses that lag and remember.
return npc {
  body = { solid = true },
  senses = { range = 20, memory = 5, delay = 0.75 },
  vars = { orders = 0 },
  on = { order = function(self) self.orders = self.orders + 1 end },
  brain = machine {
    state "duty" {
      to("pause", "timer > 3"),
      brain = machine {
        history = true,
        state "look" { takes = 0.1, to("patrol", "done") },
        state "patrol" { steer = { follow "round" } },
      },
    },
    state "pause" { go = "lane", to("duty", "timer > 2") },
  },
}
