assert: [1 < 2].
assertNot: [2 < 1].
([assert: [2 < 1]. 'no error'] onError: [:e | e startsWith: 'Assertion failed']) printLine.
([assertNot: [1 < 2]. 'no error'] onError: [:e | e startsWith: 'Assertion failed']) printLine.
