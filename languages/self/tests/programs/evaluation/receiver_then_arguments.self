(|
    note: x = (|| x printLine. x).
    a: x B: y C: z = (|| x + y + z).
    run = (||
        (a: (note: 1) B: (note: 2) C: (note: 3)) printLine.
        ((note: 4) - (note: 5)) printLine.
    )
|) run
