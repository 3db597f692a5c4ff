# A scheduler passes three kinds of packet around a ring of four kinds of task.
universe _AddSlots: (|
    packetTraits = (| isUrgent = (|| false) |).
    taskTraits = (|
        deliver: packet = (||
            packet link: nil.
            (head is: nil) ifTrue: [head: packet] False: [tail link: packet].
            tail: packet.
            ready ifFalse: [ready: true. scheduler wake: self]
        ).
        step = (| packet |
            packet: head.
            head: packet link.
            handled: handled + 1.
            handle: packet.
            (head is: nil) ifTrue: [ready: false] False: [scheduler wake: self]
        )
    |).
    scheduler = (|
        first. last.
        wake: task = (||
            task link: nil.
            (first is: nil) ifTrue: [first: task] False: [last link: task].
            last: task
        ).
        runFor: steps = (||
            steps timesRepeat: [| task |
                task: first.
                first: task link.
                task step
            ]
        )
    |)
|).

universe _AddSlots: (|
    dataPacket = (| parent* = packetTraits. link. payload <- 0.
        cost = (|| payload % 7).
        work: n = (|| payload: ((payload * 31) + n) % 65521)
    |).
    controlPacket = (| parent* = packetTraits. link. hops <- 0.
        isUrgent = (|| (hops % 3) == 0).
        cost = (|| 1).
        work: n = (|| hops: hops + 1)
    |).
    timerPacket = (| parent* = packetTraits. link. ticks <- 0.
        cost = (|| ticks % 5).
        work: n = (|| ticks: ticks > n ifTrue: [ticks - n] False: [ticks + 100])
    |).

    worker = (| parent* = taskTraits. link. head. tail. ready <- false. handled <- 0. next. skip. state <- 0.
        handle: packet = (||
            state: (state + packet cost) % 97.
            packet work: state.
            next deliver: packet
        )
    |).
    router = (| parent* = taskTraits. link. head. tail. ready <- false. handled <- 0. next. skip. state <- 0.
        handle: packet = (||
            (packet isUrgent or: [packet cost > 3])
                ifTrue: [state: state + 1. skip deliver: packet]
                False: [next deliver: packet]
        )
    |).
    meter = (| parent* = taskTraits. link. head. tail. ready <- false. handled <- 0. next. skip. state <- 0.
        handle: packet = (||
            state: state + packet cost.
            next deliver: packet
        )
    |).
    renewer = (| parent* = taskTraits. link. head. tail. ready <- false. handled <- 0. next. skip. state <- 0.
        handle: packet = (||
            state: (state + 1) % 1000.
            (state % 16) == 0 ifFalse: [^next deliver: packet].
            (state % 3) == 0 ifTrue: [^next deliver: controlPacket clone].
            (state % 3) == 1 ifTrue: [^next deliver: (timerPacket clone ticks: state)].
            next deliver: (dataPacket clone payload: state)
        )
    |)
|).

(|
    run = (| tasks. checksum <- 0 |
        tasks: list clone.
        5 timesRepeat: [
            tasks append: worker clone; append: router clone; append: meter clone; append: renewer clone
        ].
        tasks do: [| :task. :i |
            task next: (tasks at: (i + 1) % tasks length).
            task skip: (tasks at: (i + 7) % tasks length).
            task deliver: (dataPacket clone payload: i).
            task deliver: controlPacket clone.
            task deliver: (timerPacket clone ticks: i)
        ].
        scheduler runFor: 42000000.
        tasks do: [:task | checksum: ((checksum * 31) + task state + task handled) % 1000000007].
        (tasks at: 0) handled printLine.
        checksum printLine
    )
|) run
