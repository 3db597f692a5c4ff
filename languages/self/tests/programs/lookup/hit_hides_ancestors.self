(| p* = (| x = 'near'. q* = (| x = 'far' |) |) |) x printLine.
