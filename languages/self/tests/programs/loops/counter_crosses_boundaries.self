(|
    from: start = (| sum <- 0 | start to: start + 900 Do: [:i | sum: sum + (i % 1000)]. sum).
    run = (||
        (from: 2147483000) printLine.
        (from: 140737488354600) printLine.
        (from: 9223372036854775000) printLine.
    )
|) run
