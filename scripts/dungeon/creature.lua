-- What the hero and the monsters share: health, and three conditions that wear off.
local condition = { rate = -1, max = 5 }

return npc {
  needs = {
    health = { value = 30, max = 30, rate = "poisoned > 0 and -4 or 0" },
    poisoned = condition, slowed = condition, stunned = condition,
  },
  vars = { pace = 4 },
  body = { speed = "stunned > 0 and 0 or slowed > 0 and pace / 2 or pace", solid = true },
  dies = "health <= 0",
}
