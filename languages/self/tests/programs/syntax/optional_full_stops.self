(| a = 1. |) a printLine.
(| m = (| t. | t: 2. t.). |) m printLine.
[3.] value printLine.
4 printLine
