(1 to: 4 Do: [:i | i print]) printLine.
(3 to: 3 Do: [:i | i print]) printLine.
(3 to: 2 Do: [:i | i print]) printLine.
(-2 to: 0 Do: [:i | i print]) printLine.
(1 to: 3 Do: [:i | i print. i: 100]) printLine.
