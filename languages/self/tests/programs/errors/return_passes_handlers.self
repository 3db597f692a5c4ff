(|
    body = (|| [^'body'] onError: [:e | 'caught']. 'end').
    handler = (|| [error: 1] onError: [:e | ^'handler']. 'end').
    run = (||
        body printLine.
        handler printLine.
    )
|) run
