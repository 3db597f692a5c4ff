(|
    run = (| a |
        a: (| x = 1 |).
        (a == a) printLine.
        (a == a clone) printLine.
        (a != a clone) printLine.
        (a != a) printLine.
        (a is: a) printLine.
        (a is: nil) printLine.
        (a == 1) printLine.
    )
|) run
