(4294967295 + 1) printLine.
(4294967296 - 1) printLine.
(4294967296 + 1) printLine.
(-4294967296 - 1) printLine.
(-4294967295 - 1) printLine.
(0 - -4294967296) printLine.
(4294967295 + 4294967295) printLine.
(65536 * 65536) printLine.
(-4294967296 * -1) printLine.
(4294967295 * 4294967295) printLine.
(-4294967296 / -1) printLine.
(-4294967296 % -1) printLine.
(4294967296 / -7) printLine.
(-4294967296 % 7) printLine.
(-1 / 4294967296) printLine.
(-1 % 4294967296) printLine.
(4294967295 < 4294967296) printLine.
(-4294967297 >= -4294967296) printLine.
(4294967296 == 4294967297) printLine.
-4294967296 negate printLine.
-4294967296 abs printLine.
((4294967296 - 1) is: 4294967295) printLine.
4294967294 to: 4294967296 Do: [:i | i printLine]
