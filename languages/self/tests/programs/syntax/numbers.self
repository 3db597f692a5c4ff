42 printLine.
-7 printLine.
0x1F printLine.
0xff printLine.
2.5 printLine.
-0.25 printLine.
0x10000000000000000 printLine.
