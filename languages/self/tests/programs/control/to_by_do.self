(1 to: 7 By: 3 Do: [:i | i print]) printLine.
(1 to: 6 By: 3 Do: [:i | i print]) printLine.
(5 to: 1 By: -2 Do: [:i | i print]) printLine.
(1 to: 5 By: -1 Do: [:i | i print]) printLine.
0.5 to: 1.5 By: 0.5 Do: [:x | x printLine]
