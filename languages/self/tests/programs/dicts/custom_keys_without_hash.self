(|
    key: n = (|| (| id = n. == other = (|| id == other id) |)).
    run = (| d |
        d: dict clone.
        d at: (key: 1) Put: 'a'; at: (key: 2) Put: 'b'; at: (key: 1) Put: 'c'.
        d length printLine.
        (d at: (key: 1)) printLine.
    )
|) run
