(|
    bag = list clone.
    fetch = (|| 'fetched' printLine. bag).
    run = (||
        self fetch append: 1; append: 2.
        bag printLine.
    )
|) run
