# The hero fetches the key from the shore, unlocks the crypt and slays the lich. Every monster is a variant of one script.
# Grunts walk round the lake, the eel never leaves it, and the bat flies over both water and walls.
about: Variants of one enemy, a bat, an eel, a locked door and a boss with phases
rate: 30
seconds: 90
map:
  rows: |
    ########################################
    #.............~~~~~~..........#........#
    #.............~~~~~~..........#........#
    #.............~~~~~~..........#........#
    #....##.......~~~~~~..........#........#
    #....##.......~~~~~~..........#........#
    #.............~~~~~~..........#........#
    #.............~~~~~~..........#........#
    #.............~~~~~~..........#........#
    #.............~~~~~~..........#........#
    #.....................##......#........#
    #.....................##...............#
    #....##................................#
    #....##.......................#........#
    #.............................#........#
    ########################################
  terrain:
    ".": { name: floor }
    "~": { name: water, blocked: true, opaque: false }
places:
  lake: { rect: [14, 1, 6, 9], color: sky }
things:
  - { script: ../scripts/dungeon/key.lua, at: [20.5, 2.5] }
  - { script: ../scripts/dungeon/door.lua, at: [30.5, 12] }
npcs:
  - { script: ../scripts/dungeon/hero.lua, name: hero, at: [24, 5], player: true }
  - { script: ../scripts/dungeon/grunt.lua, at: [13, 5] }
  - { script: ../scripts/dungeon/ogre.lua, at: [27, 13] }
  - { script: ../scripts/dungeon/spider.lua, at: [28, 2] }
  - { script: ../scripts/dungeon/goblin.lua, at: [20, 13] }
  - { script: ../scripts/dungeon/archer.lua, at: [28, 8] }
  - { script: ../scripts/dungeon/bat.lua, at: [3, 3] }
  - { script: ../scripts/dungeon/eel.lua }
  - { script: ../scripts/dungeon/lich.lua, at: [36, 3] }
watch:
  hero: hero.health or 0
  lich: lich.health or 0
