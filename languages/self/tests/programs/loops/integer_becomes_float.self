(|
    run = (| sum <- 0 |
        1 to: 2000 Do: [:i | sum: sum + (i == 1500 ifTrue: [0.5] False: [i])].
        sum printLine.
    )
|) run
