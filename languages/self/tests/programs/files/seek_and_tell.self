(|
    run = (| f |
        (os files openForWrite: 'seek.txt') write: '0123456789'; close.
        f: (os files open: 'seek.txt').
        f tell printLine.
        (f read: 3) printLine.
        f tell printLine.
        f seek: 7.
        (f read: 100) printLine.
        f seek: 1.
        f read printLine.
        f close.
    )
|) run
