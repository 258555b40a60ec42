-- A shot. The game moves it, and tells the brains where it is so that they can dodge.
return npc { body = { radius = 0.12 }, vars = { friendly = false } }
