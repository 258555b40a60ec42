# Garrett goes for the jewel while the watch changes. Take him over with the arrow keys; Space knocks, to lure a guard.
# Click a guard in a fight to see the cover and the flanking points that he weighs.
about: Guards hear noises, find bodies, take cover and flank a thief
seconds: 90
rate: 30
map:
  rows: |
    ########################################
    #.........#..............#.............#
    #.........#..............#.............#
    #.........#..............#....##.......#
    #........................#....##.......#
    #.........#..............#.............#
    #.........#....##....##................#
    ######.####....##....##..#.............#
    #.........#..............#.............#
    #.........#..............#######.#######
    #.........#..............#.............#
    #.........#....##....##..#.............#
    #..............##....##..#.............#
    #.........#............................#
    #.........#..............#.............#
    #.........#..............#.............#
    ########################################
places:
  porch: { at: [18, 2], radius: 1 }
  quarters: { at: [5, 13], radius: 1.5, shape: bed }
  window: { at: [38, 12], radius: 0.8, shape: door }
  closet1: { at: [2, 2], radius: 0.8, kind: nook, values: &unsearched { searched_at: -99 } }
  closet2: { at: [8, 2], radius: 0.8, kind: nook, values: *unsearched }
  closet3: { at: [38, 2], radius: 0.8, kind: nook, values: *unsearched }
  closet4: { at: [27, 15], radius: 0.8, kind: nook, values: *unsearched }
  closet5: { at: [38, 15], radius: 0.8, kind: nook, values: *unsearched }
  closet6: { at: [2, 9], radius: 0.8, kind: nook, values: *unsearched }
  gloom: { rect: [11, 14, 14, 2], kind: shadow, color: slate }
routes:
  hall_beat: { points: [[13, 4], [24, 4], [24, 13], [13, 13]], loop: true }
  east_beat: { points: [[28, 2], [37, 2], [37, 7], [28, 7]], loop: true }
  west_beat: { points: [[3, 10], [8, 10], [8, 14], [3, 14]], loop: true }
npcs:
  - { script: &guard ../scripts/heist/guard.lua, name: al, at: [13, 4], values: { beat: hall_beat, relief: bo } }
  - { script: *guard, name: bo, at: [28, 2], values: { beat: east_beat } }
  - { script: *guard, name: cy, at: [3, 10], values: { beat: west_beat } }
  - { script: ../scripts/heist/thief.lua, name: garrett, at: [36, 12], player: { space: knock } }
  - { script: ../scripts/heist/bolt.lua, count: 0 }
things:
  - { script: ../scripts/heist/jewel.lua, name: jewel, at: [5, 2.5] }
  - { script: ../scripts/heist/corpse.lua, count: 0 }
watch:
  suspicion: mean(guard, 'suspicion')
  health: sum(thief, 'health')
