(|
    run = (| o |
        o: (| doNotUnderstand: s Parameters: args = (|| s + ' ' + args asString) |).
        o frob printLine.
        (o + 1) printLine.
        (o at: 1 Put: 2) printLine.
    )
|) run
