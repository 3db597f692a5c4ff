(|
    run = (| d. keys. sum <- 0 |
        d: dict clone.
        keys: list clone.
        1 to: 50 Do: [| :i. k | k: (| x = 1 |). keys append: k. d at: k Put: i].
        keys do: [:k | sum: sum + (d at: k)].
        sum printLine.
        (d at: (| x = 1 |)) printLine.
    )
|) run
