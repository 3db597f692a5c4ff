(os files open: 'modes.txt' Mode: 'w' Fails: [nil]) write: 'a'; close.
(os files open: 'modes.txt' Mode: 'a' Fails: [nil]) write: 'b'; close.
(os files open: 'modes.txt' Mode: 'r' Fails: [nil]) read printLine.
(os files open: 'modes.txt' Fails: [nil]) read printLine.
