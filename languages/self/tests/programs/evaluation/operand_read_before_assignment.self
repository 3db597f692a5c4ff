(|
    run = (| n <- 1 |
        (n + [n: 10. n] value) printLine.
        ([n: 20. n] value + n) printLine.
    )
|) run
