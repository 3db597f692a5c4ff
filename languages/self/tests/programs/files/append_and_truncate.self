(|
    contents = (| f | f: (os files open: 'append.txt'). [f read] ensure: [f close]).
    run = (||
        (os files openForWrite: 'append.txt') write: 'abc'; close.
        (os files openForAppend: 'append.txt') write: 'def'; close.
        contents printLine.
        (os files openForWrite: 'append.txt') write: 'x'; close.
        contents printLine.
    )
|) run
