return thing { needs = { amount = { max = 20 } }, radius = 0.6 }
