(|
    run = (| q <- 0. r <- 0 |
        1500 to: -1400 By: -1 Do: [:i | q: q + (i / 7) + (i / -4) + (i / 8). r: r + (i % 7) + (i % -4) + (i % 8)].
        q printLine.
        r printLine.
    )
|) run
