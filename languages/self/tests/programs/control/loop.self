(|
    count = (| n <- 0 | [n: n + 1. n == 5 ifTrue: [^n]] loop).
    run = (||
        count printLine.
    )
|) run
