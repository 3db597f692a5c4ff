(|
    run = (| x <- 1. sum <- 0 |
        1 to: 2000 Do: [:i |
            i == 1500 ifTrue: [sum printLine. x: nil].
            sum: x + sum
        ].
    )
|) run
