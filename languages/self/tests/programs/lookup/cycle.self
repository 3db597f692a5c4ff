(|
    run = (| a. b |
        a: (| p* <- nil. x = 1 |).
        b: (| q* = a. y = 2 |).
        a p: b.
        a y printLine.
        b x printLine.
        ([a z. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
        a p: a.
        ([a y. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
    )
|) run
