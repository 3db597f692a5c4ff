(|
    run = (| o |
        o: (| a = 1 |).
        o _AddSlots: (| b <- 2. sum = (|| a + b) |).
        o sum printLine.
        o b: 10.
        o sum printLine.
        o _AddSlots: (| a = 5 |).
        o sum printLine.
    )
|) run
