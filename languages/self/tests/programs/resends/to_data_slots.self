(|
    run = (| o |
        o: (| p* = (| x <- 1 |). x = (|| resend.x * 10). x: v = (|| resend.x: v + 1) |).
        o x printLine.
        o x: 4.
        o x printLine.
    )
|) run
