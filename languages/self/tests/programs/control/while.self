(|
    run = (| n <- 0 |
        ([n < 3] whileTrue: [n print. n: n + 1]) printLine.
        ([n == 0] whileFalse: [n print. n: n - 1]) printLine.
        ([false] whileTrue: ['never' print]) printLine.
    )
|) run
