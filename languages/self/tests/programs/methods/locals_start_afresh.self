(|
    bump = (| n <- 0. last | last printLine. n: n + 1. last: n. n).
    run = (||
        bump printLine.
        bump printLine.
    )
|) run
