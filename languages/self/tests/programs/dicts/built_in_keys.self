(|
    run = (| d |
        d: dict clone.
        d at: nil Put: 1; at: true Put: 2; at: 2.5 Put: 3; at: 100000000000000000000 Put: 4; at: 'é!' Put: 5; at: 7 Put: 6.
        (d at: nil) printLine.
        (d at: true) printLine.
        (d at: false) printLine.
        (d at: 5 / 2.0) printLine.
        (d at: 10000000000 * 10000000000) printLine.
        (d at: 'é' + '!') printLine.
        (d at: 7.0) printLine.
    )
|) run
