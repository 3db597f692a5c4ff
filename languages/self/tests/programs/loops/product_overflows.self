(|
    run = (| sum <- 0 |
        1 to: 3000 Do: [:i | sum: sum + (i * i * i * i * i * i)].
        sum printLine.
    )
|) run
