(|
    seven = 7.
    twice: x = (|| x * 2).
    run = (||
        (twice: seven) printLine.
        (self twice: self seven) printLine.
    )
|) run
