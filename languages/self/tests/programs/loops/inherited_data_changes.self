(|
    run = (| base. o. sum <- 0 |
        base: (| n <- 0 |).
        o: (| p* = base |).
        1 to: 2000 Do: [:i | sum: sum + o n. base n: i. sum: sum + o n].
        sum printLine.
    )
|) run
