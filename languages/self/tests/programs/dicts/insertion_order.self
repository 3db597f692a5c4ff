(|
    run = (| d |
        d: dict clone.
        d at: 3 Put: 30; at: 1 Put: 10; at: 2 Put: 20; at: 3 Put: 31.
        d keys printLine.
        d remove: 3.
        (d at: 3) printLine.
        d at: 3 Put: 32.
        d do: [| :value. :key | (key asString + '=' + value asString) printLine].
    )
|) run
