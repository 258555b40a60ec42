# yaml-language-server: $schema=.terrarium/scene.schema.json
about: Rabbits roam the meadow, and eat clover when they are hungry
size: [40, 26]
seconds: 120
places:
  tree: { at: [3, 3], radius: 1.5 }
  clover: { at: [33, 6], radius: 2.5 }
  meadow: { rect: [10, 8, 18, 14] }
npcs:
  - { script: rabbit.lua, count: 3, in: meadow }
watch:
  rabbits: count(rabbit)
  food: mean(rabbit, 'food')
