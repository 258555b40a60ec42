-- The base of every monster. It waits in its lair, and attacks the hero on sight.
return npc {
  extends = "creature",
  vars = { lair = "point(x, y)", damage = 5, reach = 1.3 },
  senses = { range = 12 },
  brain = machine {
    to("stunned", "stunned > 0"),
    state "idle" { go = "lair", to("chase", "sees(hero)") },
    state "chase" { go = "hero", within = "reach", cooldown = "failed and 1 or 0", to("attack", "arrived"), to("idle", "failed") },
    state "attack" { face = "hero", takes = 0.8, changes = { ["hero.health"] = "-damage" }, to("chase", "done") },
    state "stunned" { to("idle", "stunned <= 0") },
  },
}
