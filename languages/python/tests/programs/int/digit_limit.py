import sys


def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


print(sys.get_int_max_str_digits(), len(str(10**4299)), int("1" * 4300) % 97)
misuse(lambda: str(10**4300))
misuse(lambda: int("1" * 4301))
misuse(lambda: f"{10**5000}")
misuse(lambda: repr([10**5000]))
print(len(hex(10**5000)), int("1" * 5000, 2).bit_length())
sys.set_int_max_str_digits(0)
print(len(str(10**5000)), int("7" * 5000) % 1009)
misuse(lambda: sys.set_int_max_str_digits(10))
