(|
    firstMultipleFrom: n = (|| n to: n + 5 Do: [:k | (k % 4) == 0 ifTrue: [^k]]).
    run = (| sum <- 0 |
        1 to: 1000 Do: [:i | sum: sum + (firstMultipleFrom: i)].
        sum printLine.
    )
|) run
