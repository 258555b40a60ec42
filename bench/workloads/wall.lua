return thing { size = 1, blocks = true }
