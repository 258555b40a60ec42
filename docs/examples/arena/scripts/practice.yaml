about: The arena's characters, for a designer to run without the game
size: [24, 14]
obstacles: [{ rect: [11, 2, 2, 4] }]
tags: [exit]
npcs:
  - { script: hero.lua, name: hero, at: [4, 9], player: true }
  - { script: dog.lua, name: rex, at: [3, 11] }
  - { script: archer.lua, name: robin, at: [12, 9] }
  - { script: brute.lua, at: [22, 2] }
  - { script: warden.lua, count: 0 }
  - { script: bolt.lua, count: 0 }
things:
  - { script: heart.lua, count: 0 }
  - { script: star.lua, count: 0 }
