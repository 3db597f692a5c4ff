def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


for x in (
    0.0,
    -0.0,
    1.0,
    0.1,
    -255.5,
    5e-324,
    1e-310,
    1.7976931348623157e308,
    float("inf"),
):
    print(x.hex(), float.fromhex(x.hex()))
for text in ("ff", "0x.8", " -0X1P-2 ", "1.8p1", "nan", "0x1p-1075", "0x1.8p-1075"):
    print(float.fromhex(text))
print(float.fromhex("0x1.00000000000008p0"), float.fromhex("0x1.00000000000018p0"))
misuse(lambda: float.fromhex("0x"))
misuse(lambda: float.fromhex("1p"))
misuse(lambda: float.fromhex("0x1p1024"))
misuse(lambda: float.fromhex(1))
