# Eight colonists haul wood and food, and build beds and a round wall. The raiders come in the afternoon,
# and find that the door opens only for colonists.
about: Colonists haul, stack and build, and a door keeps the raiders out
size: [40, 30]
seconds: 240
rate: 30
day: 240
hour: 7
light: true
places:
  well: { at: [12.5, 14.5], radius: 0.8 }
  barracks: { rect: [8, 10, 8, 3], shape: none }
  forest: { rect: [24, 1, 12, 7] }
  field: { rect: [24, 22, 12, 7], color: gold }
  border: { rect: [38, 10, 2, 10], color: red }
npcs:
  - { script: ../scripts/colony/colonist.lua, count: 3, in: barracks, values: { fighter: true, builder: false } }
  - { script: ../scripts/colony/colonist.lua, count: 4, in: barracks }
  - { script: ../scripts/colony/colonist.lua, in: barracks, values: { night_owl: true } }
  - { script: ../scripts/colony/raider.lua, count: 0 }
  - { script: ../scripts/colony/storyteller.lua, name: storyteller, at: border }
things:
  - { script: ../scripts/colony/door.lua, name: door, at: [19.5, 14.5] }
  - { script: ../scripts/colony/woodpile.lua, at: [16.5, 17.5] }
  - { script: ../scripts/colony/woodpile.lua, at: [14.5, 18.5] }
  - { script: ../scripts/colony/woodpile.lua, at: [12.5, 19.5] }
  - { script: ../scripts/colony/larder.lua, at: [8.5, 17.5] }
  - { script: ../scripts/colony/larder.lua, at: [7.5, 15.5] }
  - { script: ../scripts/colony/wood.lua, count: 8, in: forest }
  - { script: ../scripts/colony/food.lua, count: 6, in: field }
  - { script: ../scripts/colony/wall.lua, count: 0 }
  - { script: ../scripts/colony/bed.lua, count: 0 }
watch:
  wood: sum(woodpile, 'amount')
  food: sum(larder, 'amount')
  beds: count(bed)
  walls: count(wall)
  people: count(colonist)
  raiders: count(raider)
