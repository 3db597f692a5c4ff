([3 frob. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
([nil + 1. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
(['a' frob: 1 With: 2. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
([unknown. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
