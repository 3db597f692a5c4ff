(|
    of: a And: b = (|| (list clone append: a) append: b).
    run = (||
        ((of: 1 And: 'a') == (of: 1.0 And: 'a')) printLine.
        ((of: 1 And: 2) == (of: 2 And: 1)) printLine.
        ((of: 1 And: (of: 2 And: 3)) == (of: 1 And: (of: 2 And: 3))) printLine.
        ((of: 1 And: 2) != (of: 1 And: 2)) printLine.
        ((of: 1 And: 2) is: (of: 1 And: 2)) printLine.
        ((of: 1 And: 2) == list clone) printLine.
        (list clone == 3) printLine.
    )
|) run
