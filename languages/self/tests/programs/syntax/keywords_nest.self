(|
    f: x = (|| 'f(' + x + ')').
    g: x H: y = (|| 'g(' + x + ',' + y + ')').
    run = (||
        (5 min: 1 max: 9) printLine.
        ((5 min: 1) max: 9) printLine.
        (f: f: 'a') printLine.
        (f: g: 'a' H: 'b') printLine.
        (g: 'a' H: f: 'b') printLine.
    )
|) run
