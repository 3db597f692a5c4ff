(|
    run = (| n <- 1 |
        300 timesRepeat: [n: n * 3].
        n printLine.
        (n % 1000000007) printLine.
        (n negate / 100000000000000000000000000000000000007) printLine.
        299 timesRepeat: [n: n / 3].
        (n is: 3) printLine.
    )
|) run
