([(| p* = (| a = 1 |) |) p: (| a = 2 |). 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
