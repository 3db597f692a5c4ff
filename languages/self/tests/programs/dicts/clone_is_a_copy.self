(|
    run = (| a. b |
        a: (dict clone at: 1 Put: 2).
        b: a clone.
        b at: 1 Put: 3; at: 4 Put: 5.
        (a at: 1) printLine.
        a keys printLine.
        b keys printLine.
        (a == a clone) printLine.
    )
|) run
