(|
    run = (| l |
        l: list clone.
        l append: 1; append: 2; append: 3.
        l removeLast printLine.
        l printLine.
        l asBool printLine.
        l clear.
        l asBool printLine.
        (l append: 4) printLine.
    )
|) run
