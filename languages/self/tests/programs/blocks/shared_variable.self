(|
    pair: n = (|| (| get = [n]. set = [:x | n: x] |)).
    run = (| p |
        p: (pair: 1).
        p get value printLine.
        p set value: 9.
        p get value printLine.
    )
|) run
