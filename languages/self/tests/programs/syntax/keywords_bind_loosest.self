(1 + 2 max: 2 * 2) printLine.
(1 < 2 ifTrue: ['yes'] False: ['no']) printLine.
(3 negate min: 1 - 9 abs) printLine.
