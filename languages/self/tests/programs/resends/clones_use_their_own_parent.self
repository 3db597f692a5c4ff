(|
    run = (| a. b |
        a: (| p* <- (| m = 1 |). m = (|| resend.m + p.m) |).
        b: (a clone p: (| m = 10 |)).
        a m printLine.
        b m printLine.
    )
|) run
