(|
    run = (| shapes. sum <- 0 |
        shapes: list clone.
        shapes append: (| size = 1 |); append: (| size <- 2 |); append: (| size = (|| 3) |); append: (| p* = (| size = 4 |) |).
        0 to: 1999 Do: [:i | sum: sum + (shapes at: i % 4) size].
        sum printLine.
    )
|) run
