return thing { size = 1, blocks = true, open_to = { "colonist" } }
