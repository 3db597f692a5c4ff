(|
    run = (| animal. dog |
        animal: (| sound = '...'. legs = 4. speak = (|| sound + '!') |).
        dog: (| base* = animal. sound = 'woof' |).
        dog speak printLine.
        animal speak printLine.
        (| up* = dog |) legs printLine.
        (dog base is: animal) printLine.
    )
|) run
