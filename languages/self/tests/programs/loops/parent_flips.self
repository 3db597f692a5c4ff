universe _AddSlots: (| on = (| step = (|| state: off. 1) |). off = (| step = (|| state: on. 10) |) |).
(|
    run = (| o. sum <- 0 |
        o: (| state* <- on |).
        2000 timesRepeat: [sum: sum + o step].
        sum printLine.
    )
|) run
