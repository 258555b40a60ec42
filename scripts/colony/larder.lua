return thing { needs = { amount = { max = 20 } }, radius = 0.6, look = { shape = "crate" } }
