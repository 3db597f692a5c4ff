(3 timesRepeat: ['x' print]) printLine.
(0 timesRepeat: ['x' print]) printLine.
(-1 timesRepeat: ['x' print]) printLine.
