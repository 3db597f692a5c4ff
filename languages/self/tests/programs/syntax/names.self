(|
    run = (| n <- 5. n*2 <- 1. empty? <- true. a_1 <- 3 |
        (n*2) printLine.
        (n * 2) printLine.
        empty? printLine.
        a_1 printLine.
        empty?: false.
        empty? printLine.
    )
|) run
