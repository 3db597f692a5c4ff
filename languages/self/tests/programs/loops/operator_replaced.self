(|
    run = (| sum <- 0 |
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [traits int _AddSlots: (| * x = (|| 1000) |)]. sum: sum + (1 * 1)].
        sum printLine.
    )
|) run
