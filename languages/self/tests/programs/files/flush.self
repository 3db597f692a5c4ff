(|
    run = (| f |
        f: (os files openForWrite: 'flush.txt').
        f write: 'seen'; flush.
        (os files open: 'flush.txt') read printLine.
        f tell printLine.
        f close.
    )
|) run
