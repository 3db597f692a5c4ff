(|
    run = (| o |
        o: (| code = 7 |).
        ([error: o] onError: [:e | e is: o]) printLine.
        ([error: nil] onError: [:e | e]) printLine.
        ([error: [5]] onError: [:e | e value]) printLine.
    )
|) run
