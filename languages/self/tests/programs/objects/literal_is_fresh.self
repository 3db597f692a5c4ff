(|
    make = (|| (| n <- 0. items = list clone |)).
    run = (| a. b |
        a: make.
        b: make.
        a n: 5.
        a items append: 1.
        b n printLine.
        b items length printLine.
        (a is: b) printLine.
    )
|) run
