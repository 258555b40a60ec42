local talk = require "lib.talk"

---@param self Self
local function shoot(self)
  self:spawn("bolt", self, {}, { heading = self:bearing("thief") + self:random(-4, 4), speed = 20 })
end

local fight = loop {
  selector {
    action "flank" { start = "pinner and pinner.id < id", claim = "flank", go = "flank", within = 0.2 },
    action "cover" { claim = "cover", go = "cover", within = 0.2, takes = 1 },
    action "stand" { takes = 0.2 },
  },
  action "peek" { go = "known", face = "known", till = "sees(thief)" },
  action "shoot" { face = "thief", takes = 0.6, enter = shoot },
}

local duties = selector {
  action "combat" { when = "thief and time - seen_at < 6", say = { "There he is!", "Thief!" }, brain = fight },
  action "check_body" {
    say = "Man down!", go = "new_body", takes = 1,
    set = { known = "target", known_at = "time" }, changes = { ["target.found"] = true },
  },
  action "search" {
    when = "known and time - known_at < 25", claim = "likely", go = "likely", takes = 1.5,
    exit = function(self)
      if self.done then self.target:set("searched_at", self.time) end
    end,
  },
  action "look" { when = "sees(thief) and suspicion > 20", say = "Hm?", face = "thief" },
  action "investigate" { when = "clue", say = "What was that?", go = "clue", takes = 2, changes = { clue = false } },
  talk.hand_over, talk.take_over, talk.reply, talk.chat,
  action "patrol" { go = "beat", speed = 2, stay = true },
}

return npc {
  params = { cutscene_at = { value = 1, min = 0, max = 120 } },
  -- What the guards know between them: where the trouble is, since when, and when one last saw the thief.
  shared = { known = false, known_at = -99, seen_at = -99 },
  needs = {
    health = { value = 30, max = 30 },
    suspicion = { rate = "sees(thief) and 300 * thief.light / max(distance(thief), 2) or -6" },
  },
  vars = { beat = false, clue = false, relief = false, caller = false, chat_at = 10 },
  groups = {
    cover = { around("self", 7), where = "not clear(it, known) and distance(it, known) < 12", by = "path_cost(it)" },
    flank = {
      around("known", 7), by = "path_cost(it)",
      where = "clear(it, known) and distance(it, known) > 4 and distance(it, pinner) > distance(known, pinner) + 1",
    },
    pinner = { "guard", where = "in_state(it, 'combat')", by = "it.id" },
    new_body = { "corpse", where = "sees(it) and not it.found" },
    likely = { "nook", where = "it.searched_at < known_at", by = "distance(it, known)" },
    idler = { "guard", where = "in_state(it, 'patrol') and sees(it) and distance(it) < 6" },
    greeter = { "guard", where = "in_state(it, 'greet') and distance(it) < 6" },
  },
  senses = { range = 12, angle = 110 },
  body = { speed = 4, solid = true },
  dies = "health <= 0",
  on_death = function(self) self:spawn("corpse") end,
  on = {
    noise = function(self, message)
      self.clue = message.at or message.data
      self.suspicion = self.suspicion + 35
    end,
  },
  brain = parallel {
    rules {
      rule "report" {
        when = "suspicion >= 95 and sees(thief)", every = 0.2,
        set = { known = "last_seen(thief)", known_at = "time", seen_at = "time" },
      },
    },
    loop { duties },
  },
}
