(|
    run = (| n <- 1. steps <- 0 |
        400 timesRepeat: [n: n * 2].
        [n > 0] whileTrue: [n: n / 2. steps: steps + 1].
        steps printLine.
        (n is: 0) printLine.
    )
|) run
