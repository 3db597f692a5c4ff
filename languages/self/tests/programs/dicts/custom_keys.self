(|
    key: n = (|| (| id = n. == other = (|| id == other id). hash = (|| id % 3) |)).
    run = (| d |
        d: dict clone.
        1 to: 20 Do: [:i | d at: (key: i % 10) Put: i].
        d length printLine.
        (d at: (key: 4)) printLine.
        d remove: (key: 4).
        (d at: (key: 4)) printLine.
        (d at: (key: 7)) printLine.
    )
|) run
