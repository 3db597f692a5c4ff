(|
    run = (| a. b. c |
        a: (| m = (|| 'a') |).
        b: (| p* = a. m = (|| 'b' + resend.m) |).
        c: (| p* = b. m = (|| 'c' + resend.m) |).
        (| p* = c |) m printLine.
    )
|) run
