(|
    run = (| l. sum <- 0 |
        l: list clone.
        1 to: 2000 Do: [:i | l append: i].
        l do: [| :item. :i | i == 1000 ifTrue: [l at: 1500 Put: 0.25]. sum: sum + item].
        sum printLine.
    )
|) run
