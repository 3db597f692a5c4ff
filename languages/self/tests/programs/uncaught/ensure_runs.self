[1 / 0] ensure: ['cleanup' printLine]
