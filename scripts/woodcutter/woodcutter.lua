-- Is told only what it wants and what each action needs and does. It works out the order itself.
return npc {
  vars = { axe = false, axe_in_shed = true, logs = 0, baskets = 0, coins = 0, stacked = 0 },
  body = { speed = 5 },
  look = { shape = "worker" },

  brain = machine {
    state "work" {
      set = { stacked = 0 },
      brain = plan {
        goal = "stacked >= 6",
        action "take_axe" { when = "axe_in_shed", go = "shed", takes = 1, changes = { axe = true, axe_in_shed = false } },
        action "chop" { when = "axe and logs == 0", go = "pine", takes = 5, changes = { logs = 3 } },
        action "stack" { when = "logs > 0", go = "woodpile", takes = 1, changes = { stacked = "logs", logs = "-logs" } },
        action "pick_berries" { go = "berries", takes = 2, changes = { baskets = 1 } },
        action "sell" { when = "baskets > 0", go = "market", takes = 1, changes = { coins = "baskets", baskets = "-baskets" } },
        action "buy_axe" { go = "smithy", takes = 1, spends = { coins = 2 }, changes = { axe = true } },
      },
      to("rest", "done"),
    },
    state "rest" { go = "cabin", takes = 5, to("work", "done") },
  },
}
