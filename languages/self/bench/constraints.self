# An incremental solver for a chain of two-way constraints. Editing a variable turns
# only the constraints that point at it, and the resulting plan is then replayed.
universe _AddSlots: (|
    variable = (| value <- 0. determinedBy. constraints.
        new = (|| clone constraints: list clone)
    |).
    constraintTraits = (|
        from: a To: b = (||
            left: a.
            right: b.
            a constraints append: self.
            b constraints append: self.
            b determinedBy: self.
            self
        ).
        input = (|| forward ifTrue: [left] False: [right]).
        output = (|| forward ifTrue: [right] False: [left]).
        execute = (||
            forward ifTrue: [right value: (apply: left value)] False: [left value: (invert: right value)]
        )
    |)
|).

universe _AddSlots: (|
    equality = (| parent* = constraintTraits. left. right. forward <- true.
        apply: x = (|| x).
        invert: x = (|| x)
    |).
    offset = (| parent* = constraintTraits. left. right. forward <- true. amount <- 0.
        apply: x = (|| x + amount).
        invert: x = (|| x - amount)
    |).
    reflection = (| parent* = constraintTraits. left. right. forward <- true. centre <- 0.
        apply: x = (|| (2 * centre) - x).
        invert: x = (|| (2 * centre) - x)
    |)
|).

(|
    release: edited = (| current |
        current: edited determinedBy.
        edited determinedBy: nil.
        [current is: nil] whileFalse: [| source. previous |
            source: current input.
            previous: source determinedBy.
            current forward: current forward not.
            source determinedBy: current.
            current: previous
        ]
    ).

    planFor: edited = (| plan. todo |
        plan: list clone.
        todo: list clone append: edited.
        [todo length > 0] whileTrue: [| known |
            known: todo removeLast.
            known constraints do: [:each |
                (each input is: known) ifTrue: [
                    plan append: each.
                    todo append: each output
                ]
            ]
        ].
        plan
    ).

    constraintAt: i = (||
        (i % 5) == 0 ifTrue: [^reflection clone centre: i].
        (i % 3) == 0 ifTrue: [^offset clone amount: i].
        equality clone
    ).

    run = (| chain. checksum <- 0 |
        chain: list clone append: variable new.
        1 to: 199 Do: [:i |
            chain append: variable new.
            (constraintAt: i) from: (chain at: i - 1) To: (chain at: i)
        ].
        1 to: 55000 Do: [| :round. edited. plan |
            edited: (chain at: (round * 73) % chain length).
            release: edited.
            plan: (planFor: edited).
            1 to: 20 Do: [:step |
                edited value: round + step.
                plan do: [:each | each execute].
                checksum: ((checksum * 3) + (chain at: 0) value + (chain at: -1) value) % 1000000007
            ]
        ].
        checksum printLine
    )
|) run
