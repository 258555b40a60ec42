-- Takes flour to a customer, and comes home. The level's entity gives it all three values.
return npc {
  vars = { home = false, customer = false, greeting = "''" },
  body = { speed = 3 },
  look = { shape = "worker" },
  brain = machine {
    state "delivering" { go = "customer", to("unloading", "done") },
    state "unloading" {
      takes = 2,
      enter = function(self) self:say(self.greeting) end,
      to("returning", "done"),
    },
    state "returning" { go = "home", to("resting", "done") },
    state "resting" {},
  },
}
