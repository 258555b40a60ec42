-- Run these with: terrarium test
test("a hungry rabbit eats its fill of clover, and goes back to roaming", { seeds = 3 }, function()
  local rabbit = scene("scene.yaml"):npc("rabbit-1")
  rabbit:expect("enter", "eat", 30)
  rabbit:check "food < 30"
  rabbit:eventually("at(clover) and food > 85", 20)
  rabbit:eventually("state == 'roam' and at(meadow)", 15)
end)

test("a fed rabbit keeps on the move", function()
  local rabbit = scene("scene.yaml", { appetite = 0 }):npc("rabbit-1")
  rabbit:always("state ~= 'eat'", 60)
  assert(#rabbit:events("enter", "roam") > 5, "it has stopped roaming")
end)

test("no rabbit starves, unless its appetite is too great", function()
  scene("scene.yaml"):always("count(rabbit) == 3", 120)
  scene("scene.yaml", { appetite = 15 }):eventually("count(rabbit) == 0", 30)
end)
