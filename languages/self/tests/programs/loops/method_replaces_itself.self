(|
    step: i = (|| i == 1500 ifTrue: [self _AddSlots: (| step: i = (|| 1000) |)]. 1).
    run = (| sum <- 0 |
        1 to: 2000 Do: [:i | sum: sum + (step: i)].
        sum printLine.
    )
|) run
