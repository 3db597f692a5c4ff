universe _AddSlots: (| step <- 1 |).
(|
    run = (| sum <- 0 |
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [step: 1000]. sum: sum + step].
        sum printLine.
    )
|) run
