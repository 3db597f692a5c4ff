# The sieve of Eratosthenes.
(|
    primesUpTo: limit = (| flags. count <- 0 |
        flags: list clone.
        limit + 1 timesRepeat: [flags append: true].
        2 to: limit Do: [:i |
            (flags at: i) ifTrue: [
                count: count + 1.
                i * i to: limit By: i Do: [:multiple | flags at: multiple Put: false]
            ]
        ].
        count
    ).

    run = (| total <- 0 |
        1000 timesRepeat: [total: total + (primesUpTo: 100000)].
        total printLine
    )
|) run
