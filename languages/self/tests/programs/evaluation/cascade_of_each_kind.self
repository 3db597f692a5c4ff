(|
    run = (| o |
        o: (| u = (|| 'u' printLine. 1). + x = (|| x printLine. 2). k: x L: y = (|| (x + y) printLine. 3) |).
        o u; + 5; k: 3 L: 4; u.
    )
|) run
