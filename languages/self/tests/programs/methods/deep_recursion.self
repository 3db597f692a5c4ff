(|
    depth: n = (|| n == 0 ifTrue: [^0]. 1 + (depth: n - 1)).
    run = (||
        (depth: 20000) printLine.
    )
|) run
