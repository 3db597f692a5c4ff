(|
    run = (| o |
        o: (| m: x = (|| 'old') |).
        (o m: (o _AddSlots: (| m: x = (|| 'new') |))) printLine.
    )
|) run
