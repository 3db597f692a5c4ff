(|
    run = (| all |
        all: list clone.
        1 to: 3 Do: [| :i. square | square: i * i. all append: [i + square]].
        all do: [:b | b value printLine].
    )
|) run
