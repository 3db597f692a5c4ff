(1 + 2 < 4) printLine
