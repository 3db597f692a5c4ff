(|
    fill = (| items <- list clone | items append: 1).
    run = (||
        fill printLine.
        fill printLine.
    )
|) run
