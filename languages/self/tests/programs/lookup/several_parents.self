(|
    run = (| o |
        o: (| l* = (| a = 1. both = (|| a + b) |). r* = (| b = 2 |) |).
        o both printLine.
        ([o l both. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
    )
|) run
