(|
    selfish = 1. resender = 2. nilly = 3. trueish = 4. falsehood = 5.
    run = (||
        (selfish + resender + nilly + trueish + falsehood) printLine.
    )
|) run
