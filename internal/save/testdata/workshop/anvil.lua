return thing { blocks = "time > 0.1", open_to = "moth" }
