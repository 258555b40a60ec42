local pasture = "../../scenes/herd.yaml"

test("the sheep graze, flee together, and calm down", { seeds = 3 }, function()
  local sim = scene(pasture)
  sim:never("count_in(sheep, 'flee') > 0", 8)
  sim:eventually("count_in(sheep, 'flee') > 27", 20)
  sim:npc("wolf"):expect("enter", "rest", 20)
  sim:check "mean(sheep, 'company') > 6"
  sim:eventually("count_in(sheep, 'graze') + count_in(sheep, 'amble') == 36", 35)
  sim:eventually("count_in(sheep, 'graze') > 18", 10)
end)
