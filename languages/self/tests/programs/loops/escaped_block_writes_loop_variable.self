(|
    hook.
    poke: i = (|| i == 1500 ifTrue: [hook value]).
    run = (| n <- 0. steps <- 0 |
        hook: [n: n + 400].
        [n < 2000] whileTrue: [n: n + 1. steps: steps + 1. poke: n].
        steps printLine.
    )
|) run
