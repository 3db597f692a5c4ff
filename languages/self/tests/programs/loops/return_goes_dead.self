(|
    make: call = (| b | b: [^1]. call ifTrue: [b value]. b).
    run = (| sum <- 0 |
        1 to: 2000 Do: [| :i. r |
            r: (make: i < 1500).
            sum: sum + (i < 1500 ifTrue: [r] False: [r onError: [:e | assert: [e startsWith: 'Dead return']. 1000]])
        ].
        sum printLine.
    )
|) run
