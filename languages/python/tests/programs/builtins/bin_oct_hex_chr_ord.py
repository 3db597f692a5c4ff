def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


for n in (0, -1, 255, True, -(2**63), 2**64):
    print(bin(n), oct(n), hex(n))
print(ascii([chr(n) for n in (0, 65, 255, 256, 0xD800, 0xFFFF, 0x10000, 0x10FFFF)]))
print(ord("é"), ord("😀"), ord(b"\xff"), ord(bytearray(b"a")))
attempt(lambda: hex(1.0))
attempt(lambda: chr(-1))
attempt(lambda: chr(0x110000))
attempt(lambda: chr("a"))
attempt(lambda: ord("ab"))
attempt(lambda: ord(""))
attempt(lambda: ord(5))
