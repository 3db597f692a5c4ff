# Counts, looks up and removes integer and string keys.
(|
    seed <- 1.
    random: limit = (||
        seed: (seed * 16807) % 2147483647.
        seed % limit
    ).

    integerKeys = (| counts. total <- 0 |
        counts: dict clone.
        50000 timesRepeat: [| key |
            key: (random: 20000).
            counts at: key Put: (counts at: key Fail: [0]) + 1
        ].
        0 to: 19999 By: 3 Do: [:key | ((counts at: key) is: nil) ifFalse: [counts remove: key]].
        counts do: [| :count. :key | total: total + (count * key)].
        total + counts length
    ).

    stringKeys = (| counts. total <- 0 |
        counts: dict clone.
        50000 timesRepeat: [| word |
            word: 'word' + (random: 5000) asString.
            counts at: word Put: (counts at: word Fail: [0]) + 1
        ].
        counts do: [| :count. :word | total: total + (count * word length)].
        total + counts length
    ).

    run = (| integers <- 0. strings <- 0 |
        240 timesRepeat: [
            integers: integers + integerKeys.
            strings: strings + stringKeys
        ].
        integers printLine.
        strings printLine
    )
|) run
