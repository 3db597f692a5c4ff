def kind(value):
    match value:
        case None:
            return "none"
        case True:
            return "true"
        case 0 | 1:
            return "bit"
        case -1 | -2.5 | 1 + 2j:
            return "other number"
        case "a" "b" | b"ab":
            return "text"
        case 18446744073709551616:
            return "big"


for value in (None, True, False, 1, 1.0, -0.0, -1, -2.5, 1 + 2j, "ab", b"ab", 2.0**64, "", []):
    print(repr(value), kind(value))
