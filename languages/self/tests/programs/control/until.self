(|
    run = (| n <- 0 |
        ([true] untilTrue: ['once ' print]) printLine.
        ([n == 3] untilTrue: [n: n + 1. n print]) printLine.
        ([n > 0] untilFalse: [n: n - 1. n print]) printLine.
    )
|) run
