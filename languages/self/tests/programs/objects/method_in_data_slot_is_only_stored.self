(|
    run = (| o |
        o: (| held |).
        o held: (|| 'ran' printLine).
        o held.
        'stored' printLine.
    )
|) run
