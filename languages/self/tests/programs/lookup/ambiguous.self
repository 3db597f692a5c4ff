(|
    run = (| o |
        o: (| l* = (| x = 1. a = 3 |). r* = (| x = 2 |) |).
        ([o x. 'no error'] onError: [:e | e startsWith: 'Ambiguous lookup']) printLine.
        o a printLine.
        o _AddSlots: (| x = 9 |).
        o x printLine.
    )
|) run
