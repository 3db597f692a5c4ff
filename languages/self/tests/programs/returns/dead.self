(|
    escape = (|| [^1]).
    run = (| b |
        b: escape.
        ([b value. 'no error'] onError: [:e | e startsWith: 'Dead return']) printLine.
        ([b value. 'no error'] onError: [:e | e startsWith: 'Dead return']) printLine.
    )
|) run
