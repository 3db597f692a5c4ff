([1 / 0. 'no error'] onError: [:e | e startsWith: 'Division by zero']) printLine.
([1 % 0. 'no error'] onError: [:e | e startsWith: 'Division by zero']) printLine.
([100000000000000000000 / 0. 'no error'] onError: [:e | e startsWith: 'Division by zero']) printLine.
([100000000000000000000 % 0. 'no error'] onError: [:e | e startsWith: 'Division by zero']) printLine.
([1 + 'a'. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
([1.5 * nil. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
([1 < 'a'. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
([100000000000000000000 - true. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
