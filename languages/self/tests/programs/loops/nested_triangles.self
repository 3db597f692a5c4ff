(|
    run = (| sum <- 0 |
        1 to: 60 Do: [| :i. j <- 0 | [j < i] whileTrue: [j: j + 1. sum: sum + (i * j)]].
        sum printLine.
    )
|) run
