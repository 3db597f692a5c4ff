(|
    check: i = (|| (i % 7) == 0 ifTrue: [error: i]. 1).
    run = (| sum <- 0 |
        1 to: 2000 Do: [:i | sum: sum + ([check: i] onError: [:e | e])].
        sum printLine.
    )
|) run
