about: Soon after its start, this scene uses every part of a save
seed: 7
hour: 6
params: { pace: { value: 2, min: 1, max: 4 } }
map:
  rows: |
    ####################
    #..................#
    #....#.............#
    #....#....~~.......#
    #....#....~~.......#
    #....#.............#
    #..................#
    #..................#
    #..................#
    ####################
  terrain:
    "~": { name: mud, cost: 3, speed: 0.5 }
obstacles:
  - { rect: [14, 1, 1, 2], when: time < 0.5 }
places:
  shed: { rect: [1, 6, 2, 2], kind: house }
  bench: { at: [17, 4], capacity: 1, values: { wear: 2 } }
routes:
  lane: { points: [[2, 8], [18, 8]] }
  round: { points: [[7, 2], [13, 2], [13, 7], [7, 7]], loop: true }
npcs:
  - { script: smith.lua, name: smith, at: [4.5, 2.5] }
  - { script: guard.lua, name: guard, at: [8, 2], player: true }
  - { script: clerk.lua, name: clerk, at: [10, 6] }
  - { script: pilgrim.lua, at: [2, 2] }
  - { script: moth.lua, count: 3, in: shed }
  - { script: ram.lua, at: [18, 1.5] }
  - { script: crier.lua, at: [16, 8] }
things:
  - { script: lamp.lua, count: 3 }
  - { script: anvil.lua, at: [18.5, 1.5] }
ground: { dust: { spread: 0.5 } }
shared: { shift: 1 }
limits: { path_work: 20 }
