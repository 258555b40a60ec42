return thing { size = 1, blocks = true, needs = { health = 100 }, dies = "health <= 0", look = { color = "slate" } }
