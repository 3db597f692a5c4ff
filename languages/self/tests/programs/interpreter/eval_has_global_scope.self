(|
    run = (| hidden <- 1 |
        ([primitives interpreter evalMethodObj: '(|| hidden)'. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
    )
|) run
