(|
    run = (| o |
        o: (| a <- 1 |).
        (mirrorOn: o) toSlot: 'a' Add: 2.
        o a printLine.
        (o a: 3) a printLine.
    )
|) run
