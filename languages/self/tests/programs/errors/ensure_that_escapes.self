(|
    returns = (|| [^1] ensure: [^2]).
    swallows = (|| [error: 'lost'] ensure: [^3]).
    run = (||
        returns printLine.
        swallows printLine.
        ([[error: 'first'] ensure: [error: 'second']] onError: [:e | e]) printLine.
    )
|) run
