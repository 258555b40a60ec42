-- Roams the meadow, and eats clover when it is hungry.
return npc {
  params = { appetite = { value = 2, min = 0, max = 10 } }, -- a slider in the window
  needs = { food = { value = "random(50, 80)", rate = "-appetite" } },
  body = { speed = 6 },
  dies = "food <= 0",

  brain = machine {
    state "roam" {
      go = "somewhere(meadow)",
      speed = 2,
      to("eat", "food < 30"),
      to("roam", "done"),
    },
    state "eat" {
      go = "clover",
      rates = { food = 12 }, -- per second, once it is there
      to("roam", "food > 90"),
    },
  },
}
