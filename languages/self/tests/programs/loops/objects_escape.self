(|
    run = (| kept |
        1 to: 2000 Do: [| :i. a. b |
            a: (| n <- i. other |).
            b: (| n <- i * 2. other <- a |).
            a other: b.
            i == 1777 ifTrue: [kept: a].
            b n: b n + 1
        ].
        kept other n printLine.
        (kept other other is: kept) printLine.
    )
|) run
