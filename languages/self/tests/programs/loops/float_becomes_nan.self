(|
    run = (| x <- 1.0. less <- 0. more <- 0 |
        1 to: 2000 Do: [:i |
            i == 1500 ifTrue: [x: 0.0 / 0.0].
            x < 2.0 ifTrue: [less: less + 1].
            x >= 2.0 ifTrue: [more: more + 1]
        ].
        less printLine.
        more printLine.
    )
|) run
