(|
    run = (| base. child |
        base: (| me = (|| self). inBlock = (|| [self] value) |).
        child: (| p* = base |).
        (child me is: child) printLine.
        (child inBlock is: child) printLine.
        (base me is: base) printLine.
    )
|) run
