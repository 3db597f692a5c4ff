'before' printLine.
3 frobnicate: 4.
'after' printLine
