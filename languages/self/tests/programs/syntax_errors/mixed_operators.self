(1 + 2 * 3) printLine
