(|
    sum: n Base: base = (|| n == 0 ifTrue: [^base]. n + (sum: n - 1 Base: base)).
    run = (||
        (sum: 1000 Base: 0) printLine.
        (sum: 1000 Base: 0.5) printLine.
        (sum: 1000 Base: 9223372036854775000) printLine.
        ([sum: 1000 Base: nil. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
    )
|) run
