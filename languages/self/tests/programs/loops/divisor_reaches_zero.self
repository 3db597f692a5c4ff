(|
    run = (| sum <- 0 |
        1500 to: -500 By: -1 Do: [:i | sum: sum + ([100000 / i] onError: [:e | i printLine. 0])].
        sum printLine.
    )
|) run
