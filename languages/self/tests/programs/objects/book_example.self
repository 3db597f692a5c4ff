(|
    point = (| x <- 0. y <- 0. + other = (|| (clone x: x + other x) y: y + other y) |).
    run = (| sum |
        sum: point clone.
        1 to: 3 Do: [:i | sum: sum + ((point clone x: i) y: i * i)].
        (sum x asString + '@' + sum y asString) printLine
    )
|) run
