(|
    run = (| o |
        o: (| p* = (| a = 1 |). n <- 0. clone = (|| resend.clone n: n + 1) |).
        o clone clone n printLine.
    )
|) run
