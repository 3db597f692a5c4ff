def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


class Box:
    shared = 1

    @property
    def broken(self):
        raise ValueError("inside")


box = Box()
setattr(box, "two words", 2)
print(
    getattr(box, "two words"),
    getattr(box, "shared"),
    getattr(box, "nope", None),
    hasattr(box, "nope"),
)
delattr(box, "two words")
attempt(lambda: getattr(box, "two words"))
attempt(lambda: delattr(box, "shared"))
attempt(lambda: hasattr(box, "broken"))
attempt(lambda: getattr(box, 1))
misuse(lambda: getattr(box, "broken", 0))
misuse(lambda: setattr(box, "broken", 0))
misuse(lambda: setattr(object(), "a", 1))
misuse(lambda: setattr([], "a", 1))
