(|
    run = (| a. b |
        a: (list clone append: list clone).
        b: a clone.
        b append: 2.
        (b at: 0) append: 1.
        a printLine.
        b printLine.
    )
|) run
