(|
    run = (| f. sum <- 0 |
        f: [:x | 1].
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [f: (| value: x = (|| 1000) |)]. sum: sum + (f value: i)].
        sum printLine.
    )
|) run
