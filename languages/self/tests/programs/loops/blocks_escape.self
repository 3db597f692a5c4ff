(|
    run = (| kept. sum <- 0 |
        kept: list clone.
        1 to: 2000 Do: [| :i. n. b | n: i. b: [n: n + 1. n]. b value. (i % 700) == 0 ifTrue: [kept append: b]. n: n * 2].
        kept do: [:b | b value printLine].
    )
|) run
