(|
    run = (| base. a. b |
        base: (| n <- 0 |).
        a: (| p* = base |).
        b: (| p* = base |).
        ((a n: 5) is: a) printLine.
        b n printLine.
        base n printLine.
    )
|) run
