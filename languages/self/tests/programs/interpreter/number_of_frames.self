(|
    here = (|| primitives interpreter numberOfFrames).
    deeper = (|| here).
    run = (||
        (deeper - here) printLine.
    )
|) run
