(|
    run = (| o |
        o: (| c = 'c' printLine. a <- 'a' printLine. b = 'b' printLine |).
        (o a + o b + o c) printLine.
    )
|) run
