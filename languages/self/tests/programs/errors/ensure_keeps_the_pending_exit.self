(|
    other = (|| [^'other'] value).
    m = (|| [^'kept'] ensure: [other. [error: 'x'] onError: [nil]]).
    run = (||
        m printLine.
        ([[error: 'kept'] ensure: [other. [error: 'x'] onError: [nil]]] onError: [:e | e]) printLine.
    )
|) run
