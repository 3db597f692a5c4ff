(|
    run = (| o. sum <- 0 |
        o: (| p* <- (| m = (|| 1) |). m = (|| resend.m + p.m) |).
        1 to: 2000 Do: [:i |
            i == 1000 ifTrue: [o p _AddSlots: (| m = (|| 10) |)].
            i == 1500 ifTrue: [o p: (| m = 100 |)].
            sum: sum + o m
        ].
        sum printLine.
    )
|) run
