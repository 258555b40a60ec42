-- What all enemies share. Each variant replaces the fight.
return npc {
  params = { level = 1 },
  needs = { health = "2 + floor(level * 0.7)" },
  vars = { awake = false },
  body = { speed = "min(3.4 + level / 5, 6)", force = 60, solid = true },
  senses = { range = 9 },
  on = {
    hit = function(self, message)
      self.health, self.awake = self.health - message.data, true
      self:broadcast("noise", { within = 9, muffle = 0.5 })
    end,
  },
  dies = "health <= 0",
  on_death = function(self)
    if math.random() < 0.2 then self:spawn("heart") end
  end,

  brain = machine {
    state "doze" { speed = 1, steer = { wander {}, avoid {} }, to("wake", "awake or sees(hero) or heard('noise')") },
    state "wake" { set = { awake = true }, say = "!", takes = 0.4, to("fight", "done") },
    state "fight" {},
  },
}
