(|
    run = (| l |
        l: (list clone append: 1).
        ([l at: 1. 'no error'] onError: [:e | e startsWith: 'Index out of range']) printLine.
        ([l at: -2. 'no error'] onError: [:e | e startsWith: 'Index out of range']) printLine.
        ([l at: 1 Put: 0. 'no error'] onError: [:e | e startsWith: 'Index out of range']) printLine.
        ([l at: 4294967296. 'no error'] onError: [:e | e startsWith: 'Index out of range']) printLine.
        ([l at: 'a'. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
        ([l at: 0.5. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
        ([list clone removeLast. 'no error'] onError: [:e | e startsWith: 'Index out of range']) printLine.
    )
|) run
