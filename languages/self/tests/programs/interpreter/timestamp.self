(time timestamp > 1000000000) printLine.
(time timestamp * 0) printLine.
