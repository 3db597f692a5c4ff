(|
    m = (|| 1 + (true ifTrue: [^'early'])).
    run = (||
        m printLine.
    )
|) run
