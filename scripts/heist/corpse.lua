return thing { vars = { found = false }, look = { shape = "square", color = "red" } }
