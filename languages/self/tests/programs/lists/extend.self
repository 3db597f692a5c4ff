(|
    run = (| a |
        a: ((list clone append: 1) append: 2).
        a extend: (list clone append: 3).
        a printLine.
        a extend: a.
        a printLine.
    )
|) run
