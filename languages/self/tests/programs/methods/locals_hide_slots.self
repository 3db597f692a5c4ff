(|
    x <- 'slot'.
    run = (| x <- 'local' |
        x printLine.
        self x printLine.
        x: 'changed'.
        self x printLine.
        self x: 'assigned'.
        x printLine.
    )
|) run
