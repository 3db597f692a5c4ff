(0.1 + 0.2) printLine.
(1 + 1.0) printLine.
(1.5 - 2) printLine.
(1.5 * 4) printLine.
(7 / 2.0) printLine.
(1.0 / 3) printLine.
(7.5 % 2) printLine.
