(|
    run = (| b |
        b: [| n <- 10 | n: n + 1. n].
        b value printLine.
        b value printLine.
    )
|) run
