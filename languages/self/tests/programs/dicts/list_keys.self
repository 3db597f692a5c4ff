(|
    run = (| d |
        d: (dict clone at: (list clone append: 1) Put: 'one').
        (d at: (list clone append: 1)) printLine.
        (d at: (list clone append: 2)) printLine.
    )
|) run
