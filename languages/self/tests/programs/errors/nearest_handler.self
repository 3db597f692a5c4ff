([[error: 'a'] onError: [:e | 'inner ' + e]] onError: [:e | 'outer ' + e]) printLine.
([[error: 'a'] onError: [:e | error: e + 'b']] onError: [:e | 'outer ' + e]) printLine.
([[1] onError: [:e | 'inner']. error: 'c'] onError: [:e | 'outer ' + e]) printLine.
