(|
    find: n = (|| 1 to: 9 Do: [:a | 1 to: 9 Do: [:b | (a * b) == n ifTrue: [^(a * 10) + b]]]. nil).
    run = (||
        (find: 12) printLine.
        (find: 11) printLine.
    )
|) run
