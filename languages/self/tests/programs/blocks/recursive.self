(|
    run = (| fib |
        fib: [:n | n < 2 ifTrue: [n] False: [(fib value: n - 1) + (fib value: n - 2)]].
        (fib value: 12) printLine.
    )
|) run
