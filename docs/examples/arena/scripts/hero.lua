-- The player. It has no brain: the game moves it, and the others see it.
return npc {
  needs = { health = { value = 10, max = 10 } },
  body = { solid = true },
  components = { gun = { spread = 2 } },
  on = {
    hit = function(self, message)
      self.health = self.health - message.data
      self:send("dog", "ouch", { data = message.sender })
    end,
  },
  dies = "health <= 0",
}
