return thing { radius = 0.3, look = { color = "purple" } }
