(|
    run = (| o |
        o: (| a = 1 |).
        (mirrorOn: o) toSlot: 'b' Add: 2.
        (primitives mirrorOn: o) toSlot: 'a' Add: 10.
        (o a + o b) printLine.
        ([o b: 3. 'no error'] onError: [:e | e startsWith: 'Missing slot']) printLine.
    )
|) run
