universe _AddSlots: (| shared = 2 |).
(primitives interpreter evalMethodObj: '(|| 6 * 7)') printLine.
(primitives interpreter evalMethodObj: '(| t <- 4 | t * shared)') printLine.
([primitives interpreter evalMethodObj: '(|| 1 + 2 * 3)'. 'no error'] onError: [:e | e startsWith: 'Syntax error']) printLine.
([primitives interpreter evalMethodObj: '(|| 1 / 0)'. 'no error'] onError: [:e | e startsWith: 'Division by zero']) printLine.
