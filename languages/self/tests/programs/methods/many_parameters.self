(|
    a: a B: b C: c D: d E: e F: f G: g H: h = (|| a + b + c + d + e + f + g + h).
    run = (||
        (a: '1' B: '2' C: '3' D: '4' E: '5' F: '6' G: '7' H: '8') printLine.
    )
|) run
