universe _AddSlots: (| known = 'global' |).
(|
    run = (| o |
        o: (| doNotUnderstand: s Parameters: args = (|| 'missed') |).
        o known printLine.
        (o is: o) printLine.
        o unknown printLine.
    )
|) run
