(|
    run = (| o |
        o: (|
            left* = (| m = (|| 'L'). + x = (|| x + 1) |).
            right* = (| m = (|| 'R'). k: x = (|| x * 2) |).
            m = (|| right.m + left.m).
            + x = (|| left.+ x).
            k: x = (|| right.k: x + 1) |).
        o m printLine.
        (o + 1) printLine.
        (o k: 2) printLine.
    )
|) run
