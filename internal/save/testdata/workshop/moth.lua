-- Short lives, and paths that wait for their turn.
return npc {
  needs = { age = { rate = 1 } },
  dies = "age > random(0.5, 3)",
  brain = machine {
    state "flit" { go = "somewhere()", to("rest", "timer > 0.25") },
    state "rest" { steer = { wander {} }, takes = 0.1, changes = { ["here.dust"] = 1 }, to("flit", "timer > 0.2") },
  },
}
