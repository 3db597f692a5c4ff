([(| p* = (| a = 1 |). m = (|| resend.m) |) m. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
([(| l* = (| m = 1 |). r* = (| m = 2 |). m = (|| resend.m) |) m. 'no error'] onError: [:e | e startsWith: 'Ambiguous lookup']) printLine.
([(| l* = (| a = 1 |). r* = (| m = 2 |). m = (|| l.m) |) m. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
