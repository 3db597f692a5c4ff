(|
    run = (| o. sum <- 0 |
        o: (| l* = (| m = 1 |). r* = (| other = 2 |) |).
        1 to: 2000 Do: [:i |
            i == 1500 ifTrue: [o r _AddSlots: (| m = 2 |)].
            sum: sum + ([o m] onError: [:e | assert: [e startsWith: 'Ambiguous lookup']. 1000])
        ].
        sum printLine.
    )
|) run
