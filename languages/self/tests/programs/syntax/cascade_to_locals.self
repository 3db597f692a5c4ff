(| x <- 0. m = (| x <- 0 | x: 1; x: 2. x printLine. self x printLine) |) m
