def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


for handler in ("ignore", "replace", "backslashreplace", "xmlcharrefreplace"):
    print("aé€😀z".encode("ascii", handler), "aé€😀z".encode("latin-1", errors=handler))
try:
    "abéèc".encode("ascii")
except UnicodeEncodeError as error:
    print(error)
    print(error.encoding, error.object, error.start, error.end, error.reason)
misuse(lambda: "é".encode("ascii", "unknown"))
misuse(lambda: "a".encode("ascii", "unknown"))
