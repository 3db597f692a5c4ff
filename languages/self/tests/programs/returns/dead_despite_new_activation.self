(|
    call: b = (|| (b is: nil) ifTrue: [[^1]] False: [b value]).
    run = (||
        ([call: (call: nil). 'no error'] onError: [:e | e startsWith: 'Dead return']) printLine.
    )
|) run
