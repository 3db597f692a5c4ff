([1] onError: [:e | 2]) printLine.
([error: 'boom'. 'after' printLine] onError: [:e | e + '!']) printLine.
([primitives interpreter error: 3] onError: [:e | e + 1]) printLine.
([error: 1] onError: ['no parameter']) printLine.
