universe _AddSlots: (| answer <- 42. double: x = (|| x * 2) |).
answer printLine.
(| m = (|| double: answer) |) m printLine.
3 answer printLine.
(| p* = (| answer = 1 |) |) answer printLine.
(| m = (|| answer: 7) |) m.
universe answer printLine.
