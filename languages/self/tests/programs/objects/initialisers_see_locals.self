(|
    box: x = (| y <- 2 | (| content = x * y |)).
    run = (||
        (box: 4) content printLine.
        (box: 5) content printLine.
    )
|) run
