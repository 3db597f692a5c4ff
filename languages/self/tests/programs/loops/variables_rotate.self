(|
    run = (| a <- 1. b <- 2.5. c <- 'x'. t |
        2000 timesRepeat: [t: a. a: b. b: c. c: t].
        a printLine.
        b printLine.
        c printLine.
    )
|) run
