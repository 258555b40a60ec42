return thing { look = { shape = "coin" } }
