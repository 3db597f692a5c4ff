(|
    run = (| o. copy |
        o: (| state* <- (| name = 'open' |) |).
        copy: o clone.
        (o state: (| name = 'shut' |)) name printLine.
        copy name printLine.
    )
|) run
