(|
    run = (| s <- 'abc'. hits <- 0 |
        1 to: 1800 Do: [:i | i == 1501 ifTrue: [s: 'é€c']. (s at: i % 3) == 'c' ifTrue: [hits: hits + s length]].
        hits printLine.
    )
|) run
