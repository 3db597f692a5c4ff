(2147483647 + 1) printLine.
(2147483648 - 1) printLine.
(2147483648 + 1) printLine.
(-2147483648 - 1) printLine.
(-2147483647 - 1) printLine.
(0 - -2147483648) printLine.
(2147483647 + 2147483647) printLine.
(32768 * 65536) printLine.
(-2147483648 * -1) printLine.
(2147483647 * 2147483647) printLine.
(-2147483648 / -1) printLine.
(-2147483648 % -1) printLine.
(2147483648 / -7) printLine.
(-2147483648 % 7) printLine.
(-1 / 2147483648) printLine.
(-1 % 2147483648) printLine.
(2147483647 < 2147483648) printLine.
(-2147483649 >= -2147483648) printLine.
(2147483648 == 2147483649) printLine.
-2147483648 negate printLine.
-2147483648 abs printLine.
((2147483648 - 1) is: 2147483647) printLine.
2147483646 to: 2147483648 Do: [:i | i printLine]
