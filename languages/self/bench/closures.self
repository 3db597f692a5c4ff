# Closures that are made, composed, passed to higher-order methods and that share state.
(|
    adder: n = (|| [:x | x + n]).
    scaler: n = (|| [:x | (x * n) % 10007]).
    compose: f With: g = (|| [:x | g value: (f value: x)]).
    counter = (| count <- 0 | [:step | count: count + step. count]).

    map: items With: f = (| result |
        result: list clone.
        items do: [:item | result append: (f value: item)].
        result
    ).

    filter: items With: keep = (| result |
        result: list clone.
        items do: [:item | (keep value: item) ifTrue: [result append: item]].
        result
    ).

    fold: items From: total With: f = (||
        items do: [:item | total: (f value: total With: item)].
        total
    ).

    round: n On: items = (| tally. mapped. kept |
        tally: counter.
        mapped: (map: items With: (compose: (adder: n) With: (scaler: (n % 13) + 2))).
        kept: (filter: mapped With: [:x | (x % 3) != (n % 3)]).
        fold: (map: kept With: tally) From: 0 With: [| :a. :b | (a + b) % 1000003]
    ).

    run = (| items. checksum <- 0 |
        items: list clone.
        0 to: 99 Do: [:i | items append: (2 * i) + 1].
        1 to: 720000 Do: [:n | checksum: (checksum + (round: n On: items)) % 1000000007].
        checksum printLine
    )
|) run
