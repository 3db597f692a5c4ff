def fold(total, value):
    return (total * 31 + int.from_bytes(repr(value).encode())) % 1000000007


for text in (
    "Hello, World 1",
    "Straße",
    "ÀÉÎõü",
    "ΟΔΟΣ Σ ΑΣΑ ΑΣ.",
    "İıſ",
    "ﬁŉǰ",
    "ǅ",
    "µÿ",
    "𐐀𐐨",
    "ẞ",
):
    print(text.upper(), len(text.upper()))
    print(text.lower(), len(text.lower()))
    print(text.casefold(), text.swapcase())
print("Maße".casefold() == "MASSE".casefold())
