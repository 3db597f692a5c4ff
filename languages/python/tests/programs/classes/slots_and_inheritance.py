def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class Base:
    __slots__ = "only"


class Open(Base):
    pass


class Closed(Base):
    __slots__ = ["more"]


class Mixed(Base):
    __slots__ = {"__dict__": None, "extra": "Documented."}


class Other:
    __slots__ = ("other",)


for cls in (Open, Closed, Mixed):
    item = cls()
    item.only = 1
    misuse(setattr, item, "free", 2)
    print(item.only, getattr(item, "__dict__", None))
misuse(type, "Clash", (Base, Other), {})
misuse(type, "Clash", (), {"__slots__": ("x",), "x": 1})
misuse(type, "Bad", (), {"__slots__": (1,)})
misuse(type, "Bad", (), {"__slots__": ("not a name",)})
