return thing { size = { 1, 2 }, vars = { locked = true }, blocks = "locked", terrain = "door" }
