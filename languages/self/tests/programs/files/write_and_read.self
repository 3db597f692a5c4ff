(|
    run = (| f |
        f: (os files openForWrite: 'write_and_read.txt').
        f write: 'one\n'; write: 'twö'.
        f closed? printLine.
        f close.
        f closed? printLine.
        f: (os files open: 'write_and_read.txt').
        f read printLine.
        f read length printLine.
        f close.
    )
|) run
