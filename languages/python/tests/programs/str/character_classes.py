tests = [
    str.isalpha,
    str.isalnum,
    str.isdecimal,
    str.isdigit,
    str.isnumeric,
    str.isspace,
]
tests += [str.isupper, str.islower, str.istitle, str.isascii, str.isprintable]


def classes(text):
    return "".join(str(int(test(text))) for test in tests)


for text in [
    "",
    "a1",
    "A1",
    "Ab",
    "12",
    "-1",
    "a b",
    *"_ \n\x7fé²½٣Ⅷ五ǅª\xa0\xad\u0301😀\ud800",
]:
    print(classes(text), ascii(text))
