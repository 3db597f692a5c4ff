(|
    run = (| s |
        s: 'aé€😀z'.
        s printLine.
        s length printLine.
        0 to: 4 Do: [:i | (s at: i) printLine].
        (s at: -2) printLine.
        (s + 'ß') length printLine.
        (s contains: '€😀') printLine.
        ((s at: 0) == 'a') printLine.
        '\é' printLine.
        ([s at: 5. 'no error'] onError: [:e | e startsWith: 'Index out of range']) printLine.
    )
|) run
