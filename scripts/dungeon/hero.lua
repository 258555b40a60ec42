return npc {
  extends = "creature",
  needs = { health = { value = 600, max = 600 } },
  vars = { pace = 5 },
  groups = { foe = { "enemy", where = "distance(it) < 2.5 and sees(it)" } },
  brain = selector {
    action "fight" { when = "foe", face = "foe", takes = 0.5, changes = { ["foe.health"] = -10 } },
    action "unlock" { when = "carrying and door.locked", go = "door", takes = 1, changes = { ["door.locked"] = false } },
    action "fetch" { go = "key", picks_up = "target" },
    action "hunt" { go = "lich" },
    action "rest" {},
  },
}
