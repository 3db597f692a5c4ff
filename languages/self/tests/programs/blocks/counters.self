(|
    counter = (| n <- 0 | [n: n + 1. n]).
    run = (| a. b |
        a: counter.
        b: counter.
        a value; value.
        a value printLine.
        b value printLine.
    )
|) run
