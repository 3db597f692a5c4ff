(|
    run = (| sum <- 0 |
        1 to: 2000 Do: [:i |
            i == 1500 ifTrue: [traits int _AddSlots: (| timesRepeat: b = (|| nil) |)].
            2 timesRepeat: [sum: sum + 1]
        ].
        sum printLine.
    )
|) run
