(|
    run = (| o |
        o: (| a = 1 |).
        (mirrorOn: o) toParent: 'base' Add: (| b = 2 |).
        o b printLine.
        (mirrorOn: o) toParent: 'base' Add: (| b = 3 |).
        (o base b + o b) printLine.
    )
|) run
