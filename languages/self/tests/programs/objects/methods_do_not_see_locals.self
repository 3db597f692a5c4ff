(|
    run = (| secret <- 1 |
        ([(| peek = (|| secret) |) peek. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
    )
|) run
