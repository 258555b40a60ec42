return thing { radius = 0.45 }
