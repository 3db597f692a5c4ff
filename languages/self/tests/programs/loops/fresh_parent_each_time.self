(|
    run = (| sum <- 0 |
        1 to: 2000 Do: [:i | sum: sum + (| p* = (| n = i |). twice = (|| n * 2) |) twice].
        sum printLine.
    )
|) run
