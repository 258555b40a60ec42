size: [60, 50]
places:
  home: { at: [10, 10], radius: 3 }
  store: { at: [50, 10], radius: 3 }
  work: { at: [30, 40], radius: 3 }
npcs:
  - { script: compiled_ant.lua, count: 10000, values: { food: "random(30, 100)" } }
