(|
    run = (| a. b. sum <- 0 |
        a: (| n <- 0 |).
        b: a clone.
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [b: a]. a n: 1. b n: 1000. sum: sum + a n].
        sum printLine.
    )
|) run
