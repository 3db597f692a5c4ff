(|
    run = (| o |
        o: (| @ x = (|| x + 1). <+> x = (|| x + 2). , x = (|| x + 3). && x = (|| x + 4). ~ x = (|| x + 5) |).
        (o @ 10) printLine.
        (o <+> 10) printLine.
        (o , 10) printLine.
        (o && 10) printLine.
        (o ~ 10) printLine.
    )
|) run
