(|
    run = (| d. sum <- 0 |
        d: dict clone.
        1 to: 2000 Do: [| :i. key |
            key: (i < 1500 ifTrue: [i % 50] False: [(i % 50) asString]).
            d at: key Put: (d at: key Fail: [0]) + 1
        ].
        d do: [:count | sum: sum + count].
        d length printLine.
        sum printLine.
    )
|) run
