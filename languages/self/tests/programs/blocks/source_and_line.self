[1 + 2] getLineNumber printLine.
([:x | x * 2] asString contains: 'x * 2') printLine.
[3] getLineNumber printLine.
