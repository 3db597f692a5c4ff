(| x = 'slot'. m = (| b = [x]. x <- 'local' | b value printLine) |) m.
(| m = (| r = [:n | n == 0 ifTrue: [0] False: [n + (r value: n - 1)]] | (r value: 3) printLine) |) m.
(| x = 1. m = (| x = x + 1 | [x] value printLine) |) m
