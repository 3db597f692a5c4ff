[:a | a] value printLine.
([| :a. :b | b] value: 1) printLine.
([7] value: 1 With: 2) printLine.
([| :a. t | t] with: 1 With: 2 With: 3) printLine.
