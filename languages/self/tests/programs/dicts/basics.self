(|
    run = (| d |
        d: dict clone.
        (d at: 'a') printLine.
        ((d at: 'a' Put: 1) is: d) printLine.
        d at: 2 Put: 'two'; at: 'a' Put: 3.
        d length printLine.
        (d at: 'a') printLine.
        (d at: 2) printLine.
        (d at: '2') printLine.
        dict length printLine.
    )
|) run
