(|
    run = (| l. sum <- 0 |
        l: list clone.
        1 to: 2000 Do: [:i | l append: i. (i % 3) == 0 ifTrue: [sum: sum + l removeLast]. i == 1500 ifTrue: [l clear]].
        sum printLine.
        l length printLine.
    )
|) run
