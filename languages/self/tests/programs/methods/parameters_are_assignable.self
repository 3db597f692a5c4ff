(|
    bump: x = (|| x: x + 1. x).
    run = (| n <- 1 |
        (bump: n) printLine.
        n printLine.
        ([:x | x: x * 2. x] value: 21) printLine.
    )
|) run
