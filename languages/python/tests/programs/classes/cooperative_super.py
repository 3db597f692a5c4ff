def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Root:
    def __init__(self, **rest):
        print("Root", rest)


class Named(Root):
    def __init__(self, name, **rest):
        print("Named", name)
        super().__init__(**rest)


class Sized(Root):
    def __init__(self, size=0, **rest):
        print("Sized", size)
        super(Sized, self).__init__(**rest)


class Both(Named, Sized):
    def __init__(self, **rest):
        super().__init__(**rest)


both = Both(size=2, name="n", extra=1)
Named("alone", size=3)
super(Named, both).__init__(size=9)
attempt(Both)
