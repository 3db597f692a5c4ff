(10 - 3 - 2) printLine.
(100 / 10 / 5) printLine.
(100 % 17 % 4) printLine.
(10 - (3 - 2)) printLine.
((2 * 3) + 4) printLine.
(2 * (3 + 4)) printLine.
