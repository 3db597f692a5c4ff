((| ifTrue: a False: b = (|| a value + b value) |) ifTrue: [1] False: [2]) printLine.
((| whileTrue: b = (|| b value) |) whileTrue: [4]) printLine.
((| to: n Do: b = (|| b value: n) |) to: 5 Do: [:i | i]) printLine.
([nil ifTrue: [1]. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
([1 ifTrue: [1]. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
