(3 min: 4) printLine.
(3 max: 4) printLine.
(2.5 max: 1) printLine.
(100000000000000000000 min: -1) printLine.
