(|
    run = (| args |
        args: list clone.
        ([:a | a] withAll: args) printLine.
        1 to: 5 Do: [:i | args append: i].
        ([| :a. :b | a - b] withAll: args) printLine.
        ([| :a. :b. :c. :d. :e | a + b + c + d + e] withAll: args) printLine.
        ([[1] withAll: 3. 'no error'] onError: [:e | e startsWith: 'Wrong type']) printLine.
    )
|) run
