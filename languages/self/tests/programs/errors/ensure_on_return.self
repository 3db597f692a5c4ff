(|
    m = (|| [[^'value'] ensure: ['inner' printLine]] ensure: ['outer' printLine]. 'end').
    run = (||
        m printLine.
    )
|) run
