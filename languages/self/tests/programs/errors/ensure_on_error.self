[[[error: 'e'] ensure: ['inner' printLine]] ensure: ['outer' printLine]] onError: [:e | e printLine]
