([(| legs = 4 |) legs: 3. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
