(|
    even: n = (|| n == 0 ifTrue: [true] False: [odd: n - 1]).
    odd: n = (|| n == 0 ifTrue: [false] False: [even: n - 1]).
    run = (||
        (even: 100) printLine.
        (even: 77) printLine.
    )
|) run
