(|
    run = (| a <- 9 |
        (5 -1) printLine.
        (5-1) printLine.
        (5 - -1) printLine.
        (a -1) printLine.
        ((a + 1) -1) printLine.
        (3 min: -1) printLine.
        -3 abs printLine.
    )
|) run
