test("without the game, an archer empties its gun and reloads", function()
  local robin = scene("practice.yaml"):npc "robin"
  robin:expect("enter", "reload", 6)
  robin:eventually("gun.ammo == 3", 2)
end)

test("a shot that the game refuses costs no ammunition", function()
  local robin = scene("practice.yaml", {}, { performs = { "fire" } }):npc "robin"
  assert(robin:expect("perform", "fire", 2).data.target == "hero")
  robin:answer("fire", "failed")
  robin:expect("exit", "shoot", 1)
  robin:check "gun.ammo == 3"
end)
