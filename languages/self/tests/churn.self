# Keeps defining, heating and dropping code beside one hot method that stays. Prints a line for each round.
universe _AddSlots: (| lasting: x = (| sum <- 0 | 1 to: 4 Do: [:i | sum: sum + (i * x)]. sum) |).
1 to: 1000000000 Do: [| :n. total |
    total: primitives interpreter evalMethodObj: '(|
        point = (| x <- 0. shifted: by = (|| clone x: x + by + ' + n asString + ') |).
        adder: by = (|| [:x | x + by]).
        heat = (| add. total <- 0 |
            add: adder: ' + n asString + '.
            1 to: 30000 Do: [:i |
                total: total + ((i % 3) == 0 ifTrue: [lasting: 0] False: [add value: (point shifted: i % 3) x])
            ].
            total
        )
    |) heat'.
    assert: [total == (10000 * (3 + (4 * n)))].
    (os files openForAppend: '/dev/stdout') write: 'done\n'; close
]
