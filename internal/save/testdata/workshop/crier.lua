-- Requests to a game.
return npc {
  brain = parallel {
    action "call" { perform = { "call", loudness = 3 } },
    action "ring" { perform = "ring" },
  },
}
