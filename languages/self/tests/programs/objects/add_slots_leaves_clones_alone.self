(|
    run = (| a. b |
        a: (| x = 1 |).
        b: a clone.
        a _AddSlots: (| y = 2 |).
        ([b y. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
        a clone y printLine.
    )
|) run
