(|
    k = 1.
    run = (| sum <- 0 |
        1 to: 2000 Do: [:i | sum: sum + k. (i % 500) == 0 ifTrue: [(mirrorOn: self) toSlot: 'k' Add: i]. sum: sum + k].
        sum printLine.
    )
|) run
