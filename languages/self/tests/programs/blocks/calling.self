[1] value printLine.
([:a | a] value: 2) printLine.
([| :a. :b | a - b] value: 5 With: 2) printLine.
([:a | a] with: 4) printLine.
([| :a. :b | a - b] with: 7 With: 2) printLine.
([| :a. :b. :c | a + b + c] with: 'a' With: 'b' With: 'c') printLine.
([| :a. :b. :c. :d | a + b + c + d] with: 'a' With: 'b' With: 'c' With: 'd') printLine.
