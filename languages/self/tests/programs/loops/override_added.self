(|
    run = (| middle. o. sum <- 0 |
        middle: (| q* = (| m = 1 |) |).
        o: (| p* = middle |).
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [middle _AddSlots: (| m = 1000 |)]. sum: sum + o m].
        sum printLine.
    )
|) run
