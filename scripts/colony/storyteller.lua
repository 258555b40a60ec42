-- Directs the scene unseen: it brings wood, food and the raid.
return npc {
  params = { raid_at = { value = 100, max = 240 }, raid_size = { value = 3, max = 10 } },
  shared = { alarm = false },
  look = { shape = "none" },
  brain = rules {
    rule "sound_alarm" { when = "count(raider) > 0", set = { alarm = true } },
    rule "end_alarm" { when = "count(raider) == 0", set = { alarm = false } },
    rule "grow" { when = "count(food) < 6", every = 6, run = function(self) self:spawn("food", self:somewhere("field")) end },
    rule "fell" { when = "count(wood) < 8", every = 3, run = function(self) self:spawn("wood", self:somewhere("forest")) end },
    rule "raid" {
      when = "time > raid_at",
      run = function(self)
        for _ = 1, self.raid_size do self:spawn("raider", self:somewhere("border")) end
      end,
    },
  },
}
