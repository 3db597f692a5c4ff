texts = [
    "",
    "hello wORLD",
    "they're bill's",
    "a1b 2c_d-e",
    " leading",
    "élan ÉCOLE",
    "ǆungla ﬁne ßa",
    "ΟΔΟΣ ΟΔΟΣ",
    "日本a語b",
    "x\ty\nz",
]
for text in texts:
    print([text.title(), text.capitalize()])
    print(text.istitle(), text.title().istitle())
