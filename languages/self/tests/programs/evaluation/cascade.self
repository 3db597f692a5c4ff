(|
    run = (| bag |
        bag: list clone.
        bag append: 1; append: 2; append: 3.
        bag printLine.
    )
|) run
