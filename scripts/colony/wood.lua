return thing { needs = { amount = 5 }, dies = "amount <= 0", radius = 0.3 }
