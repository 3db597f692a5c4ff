(|
    fact: n = (|| n < 2 ifTrue: [^1]. (fact: n - 1) * n).
    run = (||
        (fact: 25) printLine.
    )
|) run
