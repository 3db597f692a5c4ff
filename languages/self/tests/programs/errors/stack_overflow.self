(|
    down = (|| down).
    run = (||
        ([down. 'no error'] onError: [:e | e startsWith: 'Stack overflow']) printLine.
        'still running' printLine.
    )
|) run
