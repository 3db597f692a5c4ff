([(mirrorOn: (| a = 1 |)) toSlot: 3 Add: 4. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
([(mirrorOn: (| a = 1 |)) removeSlot: nil. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
