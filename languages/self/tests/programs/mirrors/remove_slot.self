(|
    run = (| o. copy |
        o: (| p* = (| a = 'inherited' |). a = 'own'. b <- 2. c <- 3 |).
        copy: o clone.
        (mirrorOn: o) removeSlot: 'a'; removeSlot: 'b'.
        o a printLine.
        o c printLine.
        ([o b. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
        copy b printLine.
        (mirrorOn: o) removeSlot: 'p'.
        ([o a. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
    )
|) run
