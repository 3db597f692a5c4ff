'never closed printLine
