# Its storage is a large object, which gets old and is then written to.
(| run = (| items. total <- 0 |
    items: list clone.
    1 to: 70000 Do: [:i | items append: (| number = i |)].
    items do: [:item | total: total + item number].
    total printLine
) |) run
