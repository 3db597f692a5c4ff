(|
    run = (| a <- 2147482000. b <- 140737488353828. c <- 9223372036854774307. d <- -9223372036854774307 |
        2000 timesRepeat: [a: a + 1. b: b + 1. c: c + 1. d: d - 1].
        a printLine.
        b printLine.
        c printLine.
        d printLine.
    )
|) run
