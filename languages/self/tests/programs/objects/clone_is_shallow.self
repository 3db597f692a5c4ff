(|
    run = (| a. b |
        a: (| n <- 1. items <- list clone. twice = (|| n * 2) |).
        b: a clone.
        b n: 5.
        b items append: 7.
        a twice printLine.
        b twice printLine.
        a items printLine.
    )
|) run
