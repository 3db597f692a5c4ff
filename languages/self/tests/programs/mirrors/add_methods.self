(|
    run = (| o. m |
        o: (| n = 10 |).
        m: (mirrorOn: o).
        m toSlot: 'twice' Add: (|| n * 2).
        m toSlot: '+' Add: (| :x | n + x).
        m toSlot: 'from:To:' Add: (| :a. :b. t | t: b - a. t * n).
        o twice printLine.
        (o + 1) printLine.
        (o from: 2 To: 5) printLine.
    )
|) run
