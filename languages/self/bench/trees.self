# Builds and walks many short-lived binary trees beside a long-lived one.
(|
    node = (| left. right.
        count = (||
            (left is: nil) ifTrue: [^1].
            1 + left count + right count
        )
    |).

    build: depth = (||
        depth == 0 ifTrue: [^node clone].
        (node clone left: (build: depth - 1)) right: (build: depth - 1)
    ).

    run = (| longLived. repeats |
        longLived: (build: 16).
        repeats: 524288.
        4 to: 16 By: 4 Do: [| :depth. total <- 0 |
            repeats timesRepeat: [total: total + (build: depth) count].
            total printLine.
            repeats: repeats / 16
        ].
        longLived count printLine
    )
|) run
