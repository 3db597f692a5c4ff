(|
    a: x B: y = (|| (x * 100) + y).
    run = (| n <- 1 |
        (a: n B: [n: 2. n] value) printLine.
    )
|) run
