-- Takes the first job on its list that it can do. Nobody tells it where to build: its groups choose among the cells.

--- Reserves a thing and a pile with room for it, and brings the one to the other.
---@param goods string
---@param piles string
---@return Node
local function haul(goods, piles)
  return action("haul_" .. goods) {
    claim = { item = goods, pile = piles },
    commit = true,
    exit = function(self) self:drop() end,
    brain = sequence {
      action "fetch" { go = "item", takes = 0.3, picks_up = "item" },
      action "stack" { go = "pile", takes = 0.3, spends = { ["item.amount"] = 5 }, changes = { ["pile.amount"] = 5 } },
    },
  }
end

--- Makes an exit function that leaves a new thing at the target of an action that is done.
---@param kind string
---@return Hook
local function builds(kind)
  return function(self)
    if self.done then self:spawn(kind, self.target) end
  end
end

return npc {
  needs = {
    hunger = { value = "random(0, 30)", rate = 0.5 },
    health = { value = 100, rate = 0.2 },
  },
  vars = { logs = 0, has_bed = false, builder = true, fighter = false, night_owl = false },
  computed = {
    own_hour = "night_owl and (hour + 12) % 24 or hour",
    bedtime = "own_hour >= 22 or own_hour < 6",
  },
  groups = {
    -- The fullest pile that has room, so that stacks are filled before others are begun.
    wood_room = { "woodpile", where = "it.amount <= 15", by = "-it.amount" },
    food_room = { "larder", where = "it.amount <= 15", by = "-it.amount" },
    timber = { "woodpile", where = "it.amount >= 5" },
    meal = { "larder", where = "it.amount >= 1" },
    bed_site = { around("barracks", 4), where = "at(it, barracks) and not at(it, bed)" },
    wall_site = { around("well", 8), where = "floor(distance(it, well)) == 7 and distance(it, door) > 0.5" },
  },
  body = { speed = 5, solid = true },
  look = { shape = "worker" },
  dies = "health <= 0 or hunger >= 100",

  brain = selector {
    action "fight" { when = "alarm and fighter", go = "raider", takes = 0.8, changes = { ["target.health"] = -15 } },
    action "shelter" { when = "alarm", go = "barracks", stay = true },
    selector {
      when = "not alarm",
      action "eat" { start = "hunger > 50", go = "meal", takes = 1, spends = { ["target.amount"] = 1 }, changes = { hunger = -50 } },
      action "sleep" { when = "bedtime", claim = "bed", go = "bed", within = 0.2, stay = true },
      action "sleep_rough" { when = "bedtime", go = "barracks", stay = true },
      action "build_bed" {
        start = "not has_bed", claim = "bed_site", go = "bed_site", takes = 2,
        spends = { logs = 2 }, changes = { has_bed = true }, exit = builds("bed"),
      },
      action "build_wall" { claim = "wall_site", go = "wall_site", within = 1.2, takes = 1, spends = { logs = 1 }, exit = builds("wall") },
      action "take_logs" {
        start = "not has_bed or builder and wall_site", go = "timber", takes = 0.3,
        spends = { ["target.amount"] = 5 }, changes = { logs = 5 },
      },
      haul("wood", "wood_room"),
      haul("food", "food_room"),
      action "idle" { go = "somewhere(barracks)", takes = 2, speed = 2 },
    },
  },
}
