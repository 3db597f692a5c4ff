def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


text = "a\ud800b\udc80"
print(len(text), repr(text), repr(text[::-1]), repr(text.upper()), text.find("\udc80"))
print(len("\ud83d" + "\ude00"), repr(chr(0xDFFF)), repr(text.split("b")))
for codec in ("utf-8", "utf-16-le", "utf-32-be"):
    misuse(lambda: text.encode(codec))
    data = text.encode(codec, "surrogatepass")
    print(data, data.decode(codec, "surrogatepass") == text)
print(
    "\udc80\udcff".encode("utf-8", "surrogateescape"), text.encode("utf-8", "replace")
)
misuse(lambda: "\ud800".encode("utf-8", "surrogateescape"))
