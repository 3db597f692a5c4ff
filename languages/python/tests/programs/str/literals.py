print(list("\a\b\f\n\r\t\v\\\'\""))
print(list("\0\7\77\101\1011\377"))
print("\x41\u00e9\U0001f600")
print("\N{GREEK SMALL LETTER ALPHA}\N{EM DASH}")
print(r"\n\"", len(r"\\"), rb"\x00", "a" "b" r"\c")
continued = "one \
two"
block = """first
  "second"\
 line
"""
print(repr(continued))
print(repr(block))
print(len("e\u0301"), len("\N{LATIN SMALL LETTER E WITH ACUTE}"))
print(len("\ud83d\ude00"), "\ud83d\ude00" == "😀")
