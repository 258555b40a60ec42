---@param self Self
local function knock(self) self:broadcast("noise", { within = 12, muffle = 0.33 }) end

return npc {
  params = { break_in_at = { value = 4, min = 0, max = 120 } },
  needs = { health = 100 },
  computed = { light = "at(shadow) and 0.2 or 1" },
  groups = { victim = { "guard", where = "at(it) and it.suspicion < 95" } },
  look = { color = "black" },
  dies = "health <= 0",
  on = { knock = knock },
  brain = selector {
    action "stab" { when = "victim", changes = { ["victim.health"] = -30 } },
    sequence {
      when = "time > break_in_at and not controlled", history = true,
      action "sneak" { go = "gloom", takes = 2 },
      action "lure" { enter = knock, takes = 0 },
      action "steal" { go = "jewel", picks_up = "target" },
      action "escape" { go = "window", stay = true },
    },
  },
}
