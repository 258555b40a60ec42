local dungeon = "../../scenes/dungeon.yaml"

-- Loads the scene with a hero who stands at a point, and with only the given monster alive.
local function duel(kind, at, params)
  local sim = scene(dungeon, params)
  for _, other in ipairs { "grunt", "ogre", "spider", "goblin", "archer", "bat", "eel", "lich" } do
    if other ~= kind then sim:npc(other .. "-1"):set("health", 0) end
  end
  local hero = sim:npc("hero")
  hero:hold()
  hero:move(at)
  return sim, sim:npc(kind .. "-1"), hero
end

test("the hero fetches the key, unlocks the crypt and slays the lich", { seeds = 3 }, function()
  local sim = scene(dungeon)
  sim:check "not reachable(hero, lich)"
  sim:eventually "hero.carrying"
  sim:eventually "reachable(hero, lich)"
  sim:check "at(hero, door) and not door.locked and lich.health == 300"
  sim:expect("say", "Enough!")
  sim:expect("die", "lich")
  sim:check "hero"
end)

test("a grunt cannot swim, and walks round the lake", function()
  local _, grunt = duel("grunt", { 24, 5 })
  grunt:never "at(lake)"
  grunt:expect("enter", "attack", 10)
end)

test("the bat crosses the lake at full speed", function()
  local _, bat = duel("bat", { 24, 5 })
  bat:eventually("x > 17", 5)
  bat:check "here.terrain == 'water' and speed > 5.5"
end)

test("the bat flies over a wall", function()
  local _, bat, hero = duel("bat", { 24, 5 })
  bat:expect("enter", "chase", 1)
  hero:move { 33, 2 }
  bat:eventually("x > 31", 10)
  bat:check "door.locked"
end)

test("the eel stays in the lake, and bites at the shore", { seeds = 3 }, function()
  local _, eel, hero = duel("eel", { 24, 5 })
  eel:always "here.terrain == 'water'"
  hero:always("health == 600", 10)
  hero:move { 20.5, 5 }
  hero:eventually("health < 600", 5)
end)

test("the archer shoots across water, but not through a wall", function()
  local _, archer, hero = duel("archer", { 13, 5 })
  archer:move { 20.5, 5 }
  hero:eventually("health < 600", 2)
  archer:check "x > 20"
  archer:move { 28, 5 }
  hero:move { 33, 5 }
  archer:run(1)
  archer:never("state == 'attack'", 5)
end)

test("the eel follows the water when the lake floods", function()
  local sim, eel, hero = duel("eel", { 24.5, 5.5 })
  for x = 20.5, 23.5 do sim:paint({ x, 5.5 }, "water") end
  hero:eventually("health < 600", 10)
  eel:check "x > 23"
end)

test("poison runs out", function()
  local _, spider, hero = duel("spider", { 24, 5 })
  hero:eventually("poisoned > 0", 5)
  spider:set("health", 0)
  hero:eventually("poisoned <= 0 and health < 590", 3.1)
end)

test("frost halves the speed, and a stun stops", function()
  local _, bat = duel("bat", { 24, 5 })
  bat:set("slowed", 2)
  bat:always("speed <= 3.01", 1.9)
  bat:set("stunned", 1)
  bat:expect("enter", "stunned", 0.1)
end)

test("a hurt goblin flees", function()
  local _, goblin = duel("goblin", { 24, 5 })
  goblin:set("health", 5)
  goblin:expect("enter", "flee", 1)
end)

test("in its second phase, the lich keeps its odds of 5:3:2", function()
  local sim, lich, hero = duel("lich", { 36, 5 }, { cooling = 0 })
  lich:set("health", 100)
  lich:expect("say", "Enough!", 1)
  for _ = 1, 200 do
    hero:set("health", 600)
    lich:set("health", 100)
    sim:run(1)
  end
  local slams, frosts, summons = #lich:events("enter", "slam"), #lich:events("enter", "frost"), #lich:events("enter", "summon")
  assert(slams > frosts and frosts > summons and summons > 0, slams .. ":" .. frosts .. ":" .. summons)
end)
