return thing { vars = { found = false }, look = { color = "black" } }
