5 negate printLine.
-5 abs printLine.
-2.5 abs printLine.
2.5 negate printLine.
(16 sqrt == 4) printLine.
2.0 sqrt printLine.
3 asFloat printLine.
3.9 asInt printLine.
3 asInt printLine.
0 asBool printLine.
0.0 asBool printLine.
-1 asBool printLine.
(12 asString + '!') printLine.
7 clone printLine.
