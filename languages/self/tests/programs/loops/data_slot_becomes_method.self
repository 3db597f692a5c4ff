(|
    run = (| o. sum <- 0 |
        o: (| m <- 1. k <- 500 |).
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [o _AddSlots: (| m = (|| k * 2) |)]. sum: sum + o m].
        sum printLine.
    )
|) run
