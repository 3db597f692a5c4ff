(|
    run = (| head. sum <- 0 |
        head: (| next. item |).
        1 to: 1500 Do: [:i | head next: (| next = head next. item = list clone append: i asString |)].
        [head next is: nil] whileFalse: [head: head next. sum: sum + (head item at: 0) length].
        sum printLine.
    )
|) run
