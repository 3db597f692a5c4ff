(|
    run = (| top. o. sum <- 0 |
        top: (| m = (|| 1) |).
        o: (| p* = (| q* = top |) |).
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [top _AddSlots: (| m = (|| 1000) |)]. sum: sum + o m].
        sum printLine.
    )
|) run
