(|
    innermost = (||
        nil frob
    ).
    outermost = (|| innermost).
    run = (||
        outermost
    )
|) run
