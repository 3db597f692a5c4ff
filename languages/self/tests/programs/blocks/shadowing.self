(|
    run = (| x <- 1 |
        [:x | [| x <- 3 | x: 4. x printLine] value. x printLine] value: 2.
        x printLine.
    )
|) run
