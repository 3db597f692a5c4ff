(|
    at: n Exit: exit = (||
        n == 0 ifTrue: [exit value].
        at: n - 1 Exit: (n == 3 ifTrue: [[^'left']] False: [exit]).
        n printLine
    ).
    run = (||
        at: 5 Exit: nil.
    )
|) run
