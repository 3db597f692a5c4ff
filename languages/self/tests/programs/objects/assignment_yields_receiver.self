(|
    run = (| o. t |
        o: (| x. y |).
        ((o x: 1) is: o) printLine.
        ((o x: 2) y: 3) x printLine.
        ((t: 5) is: self) printLine.
    )
|) run
