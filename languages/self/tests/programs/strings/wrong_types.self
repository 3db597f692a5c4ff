(['a' + 1. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
(['a' < 1. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
(['a' at: 'b'. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
(['a' startsWith: nil. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
(['a' contains: 1. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
