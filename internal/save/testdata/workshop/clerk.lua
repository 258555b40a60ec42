-- Values of every type, messages, speech, rules and spawning.
local sayings = require "lib.sayings"
local lucky = math.random(1000000)

return npc {
  vars = { book = { "blank" }, motto = "'none'", copy = false, luck = lucky, far = "math.huge" },
  computed = { lucky = lucky },
  brain = parallel {
    action "wait" { go = "point(10, 6)", within = 2, takes = 100 },
    machine { state "ready" { takes = 0.1 } },
    rules {
      rule "note" {
        each = { moth = "moth" },
        when = "moth.age > 0.3",
        set = { copy = "book" },
      },
      rule "write" {
        when = "time > 0.2",
        every = 0.5,
        run = function(self)
          self.book = { 1.5, true, sayings.long, self.smith, self.bench, self.round, self:point(3, 4), inner = { "deep" } }
          self.motto = sayings.long
          self:send("guard", "order", { data = { self.time }, delay = 0.9 })
          self:broadcast("order", { data = "all", within = 30, muffle = 0.9, delay = 0.6 })
          self:say("Noted")
          self:spawn("moth", "shed")
        end,
      },
    },
  },
}
