(|
    run = (| o. sum <- 0 |
        o: (| p* = (| m = 1000 |). m <- 1 |).
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [(mirrorOn: o) removeSlot: 'm']. sum: sum + o m].
        sum printLine.
    )
|) run
