(|
    run = (| o. sum <- 0 |
        o: (| doNotUnderstand: s Parameters: args = (|| args at: 0) |).
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [universe _AddSlots: (| m: x = (|| 1000) |)]. sum: sum + (o m: 1)].
        sum printLine.
    )
|) run
