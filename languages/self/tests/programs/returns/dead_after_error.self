(|
    kept.
    fail = (|| kept: [^1]. error: 'x').
    run = (||
        [fail] onError: [nil].
        ([kept value. 'no error'] onError: [:e | e startsWith: 'Dead return']) printLine.
    )
|) run
