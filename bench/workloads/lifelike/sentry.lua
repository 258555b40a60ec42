-- Roams near its post, chases a thief that it sees, and searches where it lost it.

---@param self Self
local function note_clue(self) self.clue = self:last_seen("thief") end

return npc {
  vars = { post = "point(x, y)", clue = false },
  body = { speed = 4, turn = 360 },
  senses = { range = 10, angle = 110, memory = 5 },
  brain = machine {
    to("chase", "sees(thief)"),
    state "watch" { steer = { wander {}, avoid { priority = 1 } }, speed = 1.5, to("return", "timer > 5") },
    state "chase" { go = "thief", exit = note_clue, to("investigate", "timer > 0.5 and not sees(thief)") },
    state "investigate" { go = "clue", within = 1.5, to("return", "done or failed") },
    state "return" { go = "post", speed = 2.5, to("watch", "done or failed") },
  },
}
