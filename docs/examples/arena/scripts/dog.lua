-- The companion. Its bite grows with practice, from level to level.
return npc {
  vars = { bites = 0, grudge = false },
  body = { speed = 7, force = 70, radius = 0.3, solid = true, priority = -1 },
  groups = { prey = { "enemy", where = "it == grudge or it.awake and distance(it, hero) < 4" } },
  on = { ouch = function(self, message) self.grudge = message.data end },

  brain = selector {
    action "leave" { when = "count(exit) > 0 and distance(hero, exit) < 5", go = "exit", stay = true },
    sequence {
      start = "hero.health < 7 and heart",
      action "fetch" { go = "heart", picks_up = "target" },
      action "bring" { go = "hero", drops = "carrying" },
    },
    sequence {
      start = "prey", cooldown = 1.2, timeout = 3,
      action "chase" { go = "prey", within = 2 },
      action "bite" {
        perform = { "dash", target = "prey", windup = 0.1, damage = "1 + floor(bites / 10)" }, takes = 0.3,
        changes = { bites = "result.hit and 1 or 0" },
      },
    },
    action "heel" { go = "hero", within = 1.8, stay = true },
  },
}
