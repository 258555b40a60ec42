local heist = "../../scenes/heist.yaml"

-- Unless a test says otherwise, the watch does not change and the thief stays where he is put.
local function start(cutscene_at)
  local sim = scene(heist, { cutscene_at = cutscene_at or 9999, break_in_at = 9999 })
  return sim, sim:npc("al"), sim:npc("bo"), sim:npc("cy"), sim:npc("garrett")
end

test("suspicion builds gradually", function()
  local _, al, _, _, garrett = start()
  garrett:move { 23, 4 }
  al:expect("enter", "look", 3)
  al:check "suspicion < 50"
  al:expect("enter", "combat", 6)
end)

test("a wall muffles a knock", function()
  local sim, _, bo, _, garrett = start()
  garrett:move { 28, 11 }
  garrett:send "knock"
  sim:run(0.3)
  bo:check "not clue"
  garrett:move { 27, 7 }
  garrett:send "knock"
  bo:expect("enter", "investigate", 1)
  bo:check "clue == point(27, 7)"
end)

test("a body starts a search, each in another nook", function()
  local sim, al, _, cy, garrett = start()
  garrett:move { 38, 15 }
  cy:move { 20, 4 }
  cy:set("health", 0)
  al:expect("enter", "check_body", 5)
  sim:eventually("count_in(guard, 'search') == 2 and corpse.found", 10)
  sim:run(0.2)
  sim:check "al.target ~= bo.target"
  sim:eventually("closet2.searched_at > 0", 20)
end)

test("they take cover, flank and shoot", { seeds = 3 }, function()
  local sim, al, bo, _, garrett = start()
  garrett:move { 19, 9.5 }
  al:move { 13, 9.5 }
  bo:move { 12, 9 }
  al:expect("enter", "cover", 8)
  al:eventually("in_state(self, 'cover') and arrived and not clear(thief)", 5)
  bo:eventually("in_state(self, 'shoot') and x > thief.x - 3", 10)
  assert(#bo:events("enter", "flank") > 0)
  garrett:eventually("health <= 70", 20)
  sim:eventually("not thief and count(bolt) == 0", 40)
end)

test("a bolt hurts the thief, and a wall stops one", function()
  local sim, _, _, _, garrett = start()
  sim:spawn("bolt", { 30, 12 }, {}, { velocity = { 20, 0 } })
  sim:spawn("bolt", { 36, 5 }, {}, { heading = 90, speed = 500 })
  sim:eventually("count(bolt) == 0", 1)
  garrett:check "health == 90"
end)

test("a conversation", function()
  local sim, al, _, cy = start()
  al:set("chat_at", 0)
  cy:move { 16, 4 }
  al:expect("say", "Quiet night.", 3)
  cy:expect("say", "Too quiet.", 3)
  al:expect("say", "Aye.", 3)
  sim:eventually("count_in(guard, 'patrol') == 3", 5)
end)

test("the cutscene", function()
  local _, al, bo = start(1)
  al:expect("say", "Bo! Over here.", 10)
  bo:expect("say", "What now?", 15)
  al:eventually("at(quarters)", 20)
end)

test("the cutscene survives a noise", function()
  local sim, al = start(1)
  al:expect("say", "Bo! Over here.", 10)
  sim:run(1.5)
  al:send("noise", "point(14, 3)")
  al:expect("enter", "investigate", 1)
  al:expect("say", "Your watch.", 30)
  assert(#al:events("say", "Bo! Over here.") == 1, "the sequence started again")
end)

test("left alone, the thief takes the jewel", function()
  scene(heist):eventually("thief and jewel.carrier == thief", 30)
end)
