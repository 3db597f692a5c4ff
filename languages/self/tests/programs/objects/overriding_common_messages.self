(|
    run = (| o |
        o: (| clone = (|| 'mine'). == x = (|| 'equal'). asString = (|| 'text') |).
        o clone printLine.
        (o == 1) printLine.
        o asString printLine.
    )
|) run
