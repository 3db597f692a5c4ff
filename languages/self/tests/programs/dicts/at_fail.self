(|
    run = (| d |
        d: (dict clone at: 1 Put: nil).
        (d at: 1 Fail: ['absent']) printLine.
        (d at: 2 Fail: ['absent']) printLine.
        d length printLine.
    )
|) run
