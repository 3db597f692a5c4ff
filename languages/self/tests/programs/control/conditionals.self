(true ifTrue: [1]) printLine.
(false ifTrue: [1]) printLine.
(true ifFalse: [1]) printLine.
(false ifFalse: [1]) printLine.
(true ifTrue: [1] False: [2]) printLine.
(false ifTrue: [1] False: [2]) printLine.
(true ifFalse: [1] True: [2]) printLine.
(false ifFalse: [1] True: [2]) printLine.
