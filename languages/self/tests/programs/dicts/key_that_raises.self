(|
    run = (| d |
        d: (dict clone at: 1 Put: 2).
        ([d at: (| hash = (|| error: 'no hash'). == o = (|| false) |) Put: 3] onError: [:e | e]) printLine.
        d keys printLine.
    )
|) run
