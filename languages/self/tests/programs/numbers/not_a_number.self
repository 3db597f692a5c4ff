(|
    run = (| nan |
        nan: 0.0 / 0.0.
        (nan == nan) printLine.
        (nan != nan) printLine.
        (nan < 1) printLine.
        (nan >= 1) printLine.
        (nan <= 1) printLine.
        (1 > nan) printLine.
    )
|) run
