-- function_ant.lua, with an idle loop in each function, so that it is compiled and not translated.

---@param self Self
---@return boolean
local function must_eat(self) repeat until self return self.food < 40 and self.pantry > 0 end

---@param self Self
---@return boolean
local function must_shop(self) repeat until self return self.pantry <= 0 and self.money >= 20 end

return npc {
  params = {
    salary = { value = 5, min = 0, max = 20 },
    food_price = { value = 4, min = 0, max = 20 },
    pack_size = { value = 3, min = 0, max = 10 },
    energy_use = { value = 0.5, min = 0, max = 3 },
  },
  needs = {
    food = { value = 70, rate = "-energy_use" },
    pantry = { value = 40 },
    money = { value = 20, max = 1000 },
  },
  body = { speed = 8, force = 30 },
  dies = "food <= 0",

  brain = machine {
    state "idle" {
      to("home", must_eat),
      to("store", must_shop),
      to "work",
    },
    state "home" {
      go = "home",
      rates = { food = 2, pantry = -2 },
      to("idle", function(self) repeat until self return self.food >= 80 or self.pantry <= 0 end),
    },
    state "store" {
      go = "store",
      rates = { pantry = "pack_size", money = "-food_price" },
      to("idle", function(self) repeat until self return self.pantry >= 60 or self.money <= 0 end),
    },
    state "work" {
      go = "work",
      rates = { money = "salary" },
      to("idle", function(self) repeat until self return must_eat(self) or must_shop(self) end),
    },
  },
}
