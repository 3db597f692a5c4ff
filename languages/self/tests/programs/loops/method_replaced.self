(|
    run = (| o. sum <- 0 |
        o: (| m = (|| 1) |).
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [(mirrorOn: o) toSlot: 'm' Add: (|| 1000)]. sum: sum + o m].
        sum printLine.
    )
|) run
