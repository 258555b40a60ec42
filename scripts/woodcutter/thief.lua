-- Waits until the first load is stacked, then makes off with the axe.
return npc {
  body = { speed = 7 },
  look = { shape = "thief" },
  brain = machine {
    state "lurk" { to("snatch", "woodcutter.stacked > 0 and in_state(woodcutter, 'chop')") },
    state "snatch" { go = "woodcutter", changes = { ["target.axe"] = false }, to("run", "done") },
    state "run" { go = "den", say = "Mine now!" },
  },
}
