([(| l* = (| x = 1 |). r* = (| up* = (| x = 2 |) |) |) x. 'no error'] onError: [:e | e startsWith: 'Ambiguous lookup']) printLine.
