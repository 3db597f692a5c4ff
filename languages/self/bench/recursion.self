# Recursive calls: Fibonacci, Takeuchi and Ackermann.
(|
    fib: n = (||
        n < 2 ifTrue: [^n].
        (fib: n - 1) + (fib: n - 2)
    ).

    tak: x Y: y Z: z = (||
        y >= x ifTrue: [^z].
        tak: (tak: x - 1 Y: y Z: z) Y: (tak: y - 1 Y: z Z: x) Z: (tak: z - 1 Y: x Z: y)
    ).

    ack: m N: n = (||
        m == 0 ifTrue: [^n + 1].
        n == 0 ifTrue: [^ack: m - 1 N: 1].
        ack: m - 1 N: (ack: m N: n - 1)
    ).

    run = (| fibs <- 0. taks <- 0. acks <- 0 |
        120 timesRepeat: [
            fibs: fibs + (fib: 27).
            taks: taks + (tak: 21 Y: 14 Z: 7).
            acks: acks + (ack: 3 N: 6)
        ].
        fibs printLine.
        taks printLine.
        acks printLine
    )
|) run
