'one
  two' printLine
