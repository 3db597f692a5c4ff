'before' printLine.
[primitives interpreter halt: 0] onError: [:e | 'caught' printLine].
'after' printLine
