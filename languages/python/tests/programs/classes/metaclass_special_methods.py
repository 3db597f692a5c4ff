def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Listing(type):
    def __iter__(cls):
        return (name for name in vars(cls) if name.isupper())

    def __len__(cls):
        return sum(1 for _ in cls)

    def __getitem__(cls, name):
        return getattr(cls, name)

    def __repr__(cls):
        return f"<listing {cls.__name__}>"

    def __getattr__(cls, name):
        return "no " + name

    def __setattr__(cls, name, value):
        super().__setattr__(name.upper(), value)

    @property
    def first(cls):
        return next(iter(cls))


class Colour(metaclass=Listing):
    RED = 1
    first = "of the instance"


class Empty(metaclass=Listing):
    pass


Colour.blue = 2
print(Colour, list(Colour), len(Colour), Colour["BLUE"], "RED" in Colour, bool(Empty))
print(Colour.first, Colour().first, Colour.green)
attempt(lambda: Colour().green)
attempt(len, Colour())
