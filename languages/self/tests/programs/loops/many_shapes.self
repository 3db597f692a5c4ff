(|
    run = (| all. sum <- 0 |
        all: list clone.
        0 to: 39 Do: [| :i. o |
            o: (| id <- i |).
            (mirrorOn: o) toSlot: 'extra' + i asString Add: i.
            all append: o
        ].
        0 to: 1999 Do: [:i | sum: sum + (all at: i % 40) id].
        sum printLine.
    )
|) run
