(|
    run = (| o |
        o: (| legs = 4. age <- 0. owner. sum = (3 + 4) |).
        o legs printLine.
        o age printLine.
        o owner printLine.
        o sum printLine.
        o age: 3; owner: 'Ada'.
        o age printLine.
        o owner printLine.
    )
|) run
