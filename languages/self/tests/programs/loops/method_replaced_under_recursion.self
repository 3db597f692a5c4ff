(|
    weight = (|| 1).
    down: n Change: change = (||
        n == 0 ifTrue: [change ifTrue: [self _AddSlots: (| weight = (|| 2) |)]. ^0].
        (down: n - 1 Change: change) + weight
    ).
    run = (||
        3 timesRepeat: [(down: 500 Change: false) printLine].
        (down: 500 Change: true) printLine.
    )
|) run
