-- Patrols until it sees the thief or hears an alarm. When the trail goes cold it searches, and returns.
return npc {
  vars = { beat = false, post = "point(x, y)", clue = false },
  body = { speed = 4, turn = 360 },
  senses = { range = 10, angle = 110, memory = 5 },
  look = { shape = "guard" },
  on = {
    alarm = function(self, message) self.clue = message.data end,
  },

  brain = machine {
    to("chase", "sees(thief)"),
    to("investigate", "heard('alarm') and not sees(thief)"),
    state "patrol" { go = "beat", speed = 2 },
    state "chase" {
      go = "thief",
      rates = { ["target.freedom"] = -150 }, -- only while it has hold of the thief
      say = "Halt!",
      enter = function(self) self:broadcast("alarm", { data = self:last_seen("thief"), within = 30 }) end,
      exit = function(self) self.clue = self:last_seen("thief") end,
      to("investigate", "timer > 0.5 and not sees(thief)"),
    },
    state "investigate" { go = "clue", within = 1.5, to("investigate", "heard('alarm')"), to("search", "done or failed") },
    state "search" { steer = { wander {}, avoid { priority = 1 } }, speed = 1.5, to("return", "timer > 5") },
    state "return" { go = "post", speed = 2.5, to("patrol", "done") },
  },
}
