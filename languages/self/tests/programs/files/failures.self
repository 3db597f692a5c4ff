(|
    run = (| f |
        (os files open: 'absent.txt' Fails: ['failed']) printLine.
        (os files open: 'absent/x.txt' Mode: 'w' Fails: ['failed']) printLine.
        ([os files open: 'absent.txt'. 'no error'] onError: [:e | e startsWith: 'File error']) printLine.
        f: (os files openForWrite: 'failures.txt').
        ([f write: 3. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
        f close.
        ([f write: 'late'. 'no error'] onError: [:e | e startsWith: 'File error']) printLine.
        ([(os files open: 'failures.txt') write: 'x'; flush. 'no error'] onError: [:e | e startsWith: 'File error']) printLine.
    )
|) run
