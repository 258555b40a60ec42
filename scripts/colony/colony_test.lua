local colony = "../../scenes/colony.yaml"

-- Puts up the wall that the colonists would build.
local function fortify(sim)
  for x = -7, 7 do
    for y = -7, 7 do
      local at_door = x == 7 and y == 0
      if math.floor(math.sqrt(x * x + y * y)) == 7 and not at_door then sim:spawn("wall", { 12.5 + x, 14.5 + y }) end
    end
  end
end

test("they haul, eat and build, keep the raiders out, and sleep in their beds", { seeds = 2 }, function()
  local sim = scene(colony)
  sim:always "count(colonist) == 8"
  sim:never "at(barracks, raider)"
  sim:expect("pick_up", "wood", 10)
  sim:eventually("sum(larder, 'amount') >= 20", 90)
  sim:eventually("count(wall) == 47", 90)
  sim:eventually("alarm", 100)
  sim:npc("raider-1"):check "not reachable(well)"
  sim:eventually("not alarm", 40)
  sim:eventually("count_in(colonist, 'sleep') == 7", 60)
  sim:check "count(bed) == 8 and count(wall) == 47"
  assert(#sim:events("enter", "eat") >= 8)
end)

test("a hauler that is called away drops its load", function()
  local sim = scene(colony)
  local load = sim:thing(sim:expect("pick_up", "wood").thing)
  sim:spawn("raider", "border")
  load:expect("drop", 1)
  load:check "amount == 5 and not carrier"
end)

test("a colonist passes the door while a raider stands beside it", function()
  local sim = scene(colony, { raid_at = 0, raid_size = 1 })
  fortify(sim)
  sim:run(0.2)
  local raider, colonist = sim:npc("raider-1"), sim:npc("colonist-4")
  raider:hold()
  raider:move "point(21, 12.5)"
  colonist:move "point(23, 17)"
  for i = 1, 3 do sim:npc("colonist-" .. i):set("fighter", false) end
  raider:always "not reachable(barracks)"
  colonist:eventually("at(barracks)", 20)
end)
