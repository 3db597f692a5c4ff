(|
    call: b = (|| b value. 'call ended' printLine).
    m = (|| call: [call: [^'out']]. 'fell through').
    run = (||
        m printLine.
    )
|) run
