local trails = "../../scenes/trails.yaml"

test("the trail settles on the shorter bridge", { seeds = 3 }, function()
  local sim = scene(trails)
  sim:eventually("nest.stock > 0", 60)
  sim:eventually("short_bridge.to_food > 10 and long_bridge.to_food < 1 and nest.stock > 100", 120)
  sim:never("at(long_bridge, forager)", 20)
end)

test("a trail that is wiped off the bridge is laid again", function()
  local sim = scene(trails)
  sim:eventually("nest.stock > 100", 120)
  for y = 4, 6 do
    sim:set("point(20, " .. y .. ").to_food", 0)
  end
  sim:check "short_bridge.to_food == 0"
  sim:eventually("short_bridge.to_food > 10", 20)
end)
