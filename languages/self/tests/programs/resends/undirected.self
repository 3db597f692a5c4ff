(|
    run = (| base. o |
        base: (| m = (|| 'base ' + name). + x = (|| x + 1). at: a Put: b = (|| a - b). name = 'b' |).
        o: (| p* = base. name = 'child'.
            m = (|| resend.m + '!').
            + x = (|| (resend.+ x) * 2).
            at: a Put: b = (|| resend.at: b Put: a) |).
        o m printLine.
        (o + 4) printLine.
        (o at: 1 Put: 9) printLine.
    )
|) run
