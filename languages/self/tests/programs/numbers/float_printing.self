2.0 printLine.
0.1 printLine.
100.125 printLine.
2.50 printLine.
1000000000000000000000.0 printLine.
(1.0 / 0.0) printLine.
(-1 / 0.0) printLine.
(1.0 / 0) printLine.
