(|
    run = (| l. sum <- 0 |
        l: list clone.
        1 to: 1500 Do: [:i | l append: i].
        ([0 to: 2000 Do: [:i | sum: sum + (l at: i)]. 'no error'] onError: [:e | e startsWith: 'Index out of range']) printLine.
        sum printLine.
    )
|) run
