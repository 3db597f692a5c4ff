(|
    run = (| sum <- 0 |
        traits int _AddSlots: (| weight = (|| 1) |).
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [traits int _AddSlots: (| weight = (|| 1000) |)]. sum: sum + i weight].
        sum printLine.
    )
|) run
