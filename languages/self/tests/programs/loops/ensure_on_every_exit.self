(|
    cleanups <- 0.
    try: i = (|| [(i % 3) == 0 ifTrue: [^10]. (i % 5) == 0 ifTrue: [error: 100]. 1] ensure: [cleanups: cleanups + 1]).
    run = (| sum <- 0 |
        1 to: 1500 Do: [:i | sum: sum + ([try: i] onError: [:e | e])].
        sum printLine.
        cleanups printLine.
    )
|) run
