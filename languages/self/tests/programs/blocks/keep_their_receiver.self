(|
    run = (| o. b |
        o: (| n <- 1. bumper = (|| [n: n + 1]) |).
        b: o bumper.
        (| n <- 50. call: f = (|| f value. n printLine) |) call: b.
        o n printLine.
    )
|) run
