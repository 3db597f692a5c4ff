(|
    run = (| l |
        l: list clone.
        l append: 1; append: 2.5; append: nil; append: true; append: 100000000000000000000.
        l printLine.
    )
|) run
