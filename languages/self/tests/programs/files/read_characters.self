(os files openForWrite: 'u') write: 'é😀ab'; close.
(| m = (| f = os files open: 'u' | (f read: 1) printLine. (f read: 2) printLine. (f read: 9) printLine) |) m
