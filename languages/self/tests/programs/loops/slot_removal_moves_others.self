(|
    run = (| o |
        o: (| a <- 7. b <- 0. c <- 0 |).
        1 to: 2000 Do: [:i | i == 1500 ifTrue: [(mirrorOn: o) removeSlot: 'a']. o b: o b + 1. o c: o c + 2].
        o b printLine.
        o c printLine.
    )
|) run
