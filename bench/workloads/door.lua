return thing { size = { 2, 1 }, vars = { shut = true }, blocks = "shut", open_to = "keyholder" }
