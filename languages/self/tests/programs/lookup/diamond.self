(|
    run = (| top |
        top: (| x = 1 |).
        (| l* = (| p* = top |). r* = (| p* = top |) |) x printLine.
        (| l* = top. r* = top |) x printLine.
    )
|) run
