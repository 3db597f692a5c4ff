(|
    run = (| o |
        o: (| x = 1. y = 2 |).
        o asString printLine.
        (o printLine is: o) printLine.
        (o print is: o) printLine.
    )
|) run
