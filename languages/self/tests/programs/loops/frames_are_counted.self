(|
    here = (|| primitives interpreter numberOfFrames).
    run = (| first. same <- 0 |
        1 to: 2000 Do: [| :i. n | n: here. i == 1 ifTrue: [first: n]. n == first ifTrue: [same: same + 1]].
        same printLine.
    )
|) run
