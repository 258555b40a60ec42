-- Two conversations, with a sequence for each side.
local talk = {}

-- With history, a guard who is called away goes on where he left off.
talk.hand_over = sequence {
  when = "relief and time > cutscene_at", history = true,
  action "to_porch" { go = "porch", takes = 1 },
  action "call" { say = "Bo! Over here.", takes = 1, changes = { ["relief.caller"] = "self" } },
  action "wait" { go = "porch", face = "relief", till = "in_state(relief, 'listen') and distance(relief) < 3" },
  action "answer" { say = "Your watch.", face = "relief", takes = 2, changes = { ["relief.caller"] = false } },
  action "retire" { go = "quarters", changes = { relief = false, beat = "quarters" } },
}
talk.take_over = sequence {
  when = "caller", history = true,
  action "come" { go = "caller" },
  action "ask" { say = "What now?", face = "caller", takes = 2 },
  action "listen" { go = "caller", face = "caller", stay = true },
}

-- Without history, small talk that is cut short is dropped.
talk.chat = sequence {
  start = "time > chat_at and idler and idler.id > id",
  action "greet" { say = "Quiet night.", face = "idler", takes = 4, set = { chat_at = "time + 40" } },
  action "agree" { say = "Aye.", takes = 1 },
}
talk.reply = sequence {
  start = "greeter",
  action "hear" { face = "greeter", takes = 2 },
  action "reply" { say = "Too quiet.", takes = 3 },
}

return talk
