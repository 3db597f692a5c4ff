(|
    m = (|| 'before' printLine. ^1. 'after' printLine).
    run = (||
        m printLine.
    )
|) run
