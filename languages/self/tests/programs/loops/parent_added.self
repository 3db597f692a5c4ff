universe _AddSlots: (| m = 1 |).
(|
    run = (| o. sum <- 0 |
        o: (| a = 0 |).
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [(mirrorOn: o) toParent: 'p' Add: (| m = 1000 |)]. sum: sum + o m].
        sum printLine.
    )
|) run
