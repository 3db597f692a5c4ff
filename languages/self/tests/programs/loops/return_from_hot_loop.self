(|
    find: n = (|| 1 to: 3000 Do: [:i | (i * i) >= n ifTrue: [^i]]. 'none').
    run = (||
        (find: 4000000) printLine.
        (find: 10) printLine.
        (find: 10000000) printLine.
    )
|) run
