(|
    run = (| l |
        l: list clone.
        l printLine.
        ((l append: 10) is: l) printLine.
        l append: 20; append: 30.
        l length printLine.
        (l at: 0) printLine.
        (l at: -1) printLine.
        (l at: -3 Put: 5) printLine.
        list length printLine.
    )
|) run
