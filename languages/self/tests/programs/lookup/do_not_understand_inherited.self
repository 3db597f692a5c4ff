(|
    run = (| base |
        base: (| doNotUnderstand: s Parameters: args = (|| name + ':' + s) |).
        (| p* = base. name = 'kid'. m = (|| [unknown] value) |) m printLine.
    )
|) run
