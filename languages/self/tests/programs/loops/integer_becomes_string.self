(|
    run = (| x <- 0. step <- 1 |
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [x printLine. x: ''. step: 'ab']. x: x + step].
        x length printLine.
    )
|) run
