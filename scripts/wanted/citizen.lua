-- Strolls about its part of town, and reports a crime only if it sees the thief.
return npc {
  vars = { haunt = false },
  body = { speed = 1.5, solid = true },
  senses = { range = 9 },
  look = { shape = "person", color = "orange" },

  brain = machine {
    to("shout", "heard('crime') and sees(sender)"),
    state "stroll" { go = "somewhere(haunt)", takes = "random(1, 4)", to("stroll", "done or failed") },
    state "shout" {
      face = "thief",
      takes = 3,
      say = "Stop, thief!",
      enter = function(self) self:send(self:nearest("station"), "report", { data = self:last_seen("thief"), delay = 1 }) end,
      to("stroll", "done"),
    },
  },
}
