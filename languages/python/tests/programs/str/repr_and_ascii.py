texts = [
    "",
    "it's",
    'say "hi"',
    "'\"",
    "back\\slash",
    "\t\n\r",
    "\0\a\b\x1b\x7f",
    "\x80\xa0\xad\xff",
]
texts += [
    "é日😀",
    "\u200b\u2028\ufeff",
    "\ud800",
    "\ue000\uffff",
    "\U0010ffff",
    "e\u0301",
]
for text in texts:
    print(repr(text), ascii(text), eval(repr(text)) == text)
print(repr(repr("a'b")), ascii(["é", {"😀": b"\xff"}]))
