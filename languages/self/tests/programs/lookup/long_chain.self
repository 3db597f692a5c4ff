(|
    run = (| o |
        o: (| root = 'found' |).
        200 timesRepeat: [o: (| p* = o |)].
        o root printLine.
    )
|) run
