return npc {
  extends = "enemy",
  look = { shape = "bandit" },
  components = { gun = { ammo = 3, spread = 8 } },
  groups = { threat = { "bolt", where = "it.friendly and distance(it) < 3" } },
  replaces = state "fight" {
    brain = selector {
      action "dodge" {
        start = "threat", cooldown = 2, takes = 0.3, speed = 7,
        steer = { velocity "threat and point(9 * (threat.y - y), 9 * (x - threat.x))" },
      },
      action "reload" {
        when = "gun.ammo == 0", steer = { hide "hero" }, takes = 1.5,
        exit = function(self)
          if self.done then self.gun.ammo = 3 end
        end,
      },
      action "shoot" {
        when = "distance(hero) < 9 and clear(hero)", face = "hero", cooldown = 0.5,
        perform = { "fire", target = "hero", windup = 0.5 }, takes = 0.5,
        changes = { ["gun.ammo"] = -1 },
      },
      action "stalk" { go = "hero", within = 6, or_near = true, stay = true },
    },
  },
}
