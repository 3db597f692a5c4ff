(['body' printLine. 1] ensure: ['cleanup' printLine. 2]) printLine.
