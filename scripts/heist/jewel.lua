return thing { radius = 0.3, look = { shape = "diamond", color = "purple" } }
