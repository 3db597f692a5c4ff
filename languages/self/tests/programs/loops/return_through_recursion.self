(|
    down: n Exit: exit = (|| n == 0 ifTrue: [exit value]. 1 + (down: n - 1 Exit: exit)).
    start: i = (|| down: i % 10 Exit: [^i]).
    run = (| sum <- 0 |
        1 to: 500 Do: [:i | sum: sum + (start: i)].
        sum printLine.
    )
|) run
