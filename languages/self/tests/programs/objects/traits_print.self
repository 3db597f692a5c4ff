(list clone append: traits int; append: traits str; append: traits list; append: traits dict) do: [:each |
    (each asString startsWith: 'Object(') printLine
]
