true not printLine.
false not printLine.
(true == true) printLine.
(true != false) printLine.
(nil == false) printLine.
(nil is: nil) printLine.
true asBool printLine.
false asBool printLine.
nil asBool printLine.
(nil asString + true asString) printLine.
