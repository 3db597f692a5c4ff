(|
    make = (|| [:x | x ifTrue: [^1]. 2]).
    run = (||
        (make value: false) printLine.
    )
|) run
