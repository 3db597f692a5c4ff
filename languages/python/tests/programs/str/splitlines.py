def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


for text in ("", "\n", "a", "a\n", "a\n\nb", "a\r\nb\rc\n\rd"):
    print(text.splitlines(), text.splitlines(True))
for mark in "\v\f\x1c\x1d\x1e\x1f\x85\u2028\u2029\t\0":
    print(f"é{mark}b".splitlines(keepends=True))
print("a\nb\n".split("\n"), "a\r".splitlines(1))
print("a\r\r\n\n".splitlines(True))
misuse(lambda: "a".splitlines(True, True))
misuse(lambda: "a".splitlines(keep=True))
