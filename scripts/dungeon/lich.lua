-- The boss. At half its health it roars, and from then on it summons grunts too.
return npc {
  extends = "enemy",
  params = { cooling = 1 },
  needs = { health = { value = 300, max = 300 } },
  vars = { phase = 1, pace = 2, reach = 2 },
  body = { radius = 0.7 },
  look = { shape = "wizard", color = "purple" },
  adds = {
    to("roar", "phase == 1 and health < 150"),
    state "roar" { set = { phase = 2 }, say = "Enough!", takes = 2, to("chase", "done") },
  },
  replaces = state "attack" {
    face = "hero",
    to("chase", "done"),
    brain = pick {
      action "slam" { weight = 5, cooldown = "cooling", takes = 1, changes = { ["hero.health"] = -8 } },
      action "frost" { weight = 3, cooldown = "4 * cooling", takes = 1, changes = { ["hero.slowed"] = 3 } },
      action "summon" {
        when = "phase == 2", weight = 2, cooldown = "8 * cooling", takes = 2,
        enter = function(self) self:spawn("grunt") end,
      },
    },
  },
}
