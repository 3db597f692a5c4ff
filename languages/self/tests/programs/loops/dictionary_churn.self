(|
    run = (| d |
        d: dict clone.
        1 to: 2000 Do: [:i | d at: i Put: i. i > 3 ifTrue: [d remove: i - 3]].
        d keys printLine.
    )
|) run
