(|
    run = (| m |
        m: (mirrorOn: (| a = 1 |)).
        m listSlots do: [:s | s printLine].
        m listParents length printLine.
        m toSlot: 'b' Add: 2.
        m listSlots length printLine.
        m toParent: 'base' Add: (| c = 3 |).
        m listParents do: [:s | s printLine].
    )
|) run
