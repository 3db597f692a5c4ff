(|
    run = (| l |
        l: list clone.
        l append: 'a'; append: 'b'.
        l reversed do: [| :item. :i | (item + i asString) printLine].
        l do: [:item | item printLine].
    )
|) run
