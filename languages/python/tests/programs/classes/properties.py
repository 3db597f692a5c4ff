def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Temperature:
    _degrees = 0

    @property
    def degrees(self):
        "How warm it is."
        return self._degrees

    @degrees.setter
    def degrees(self, value):
        if value < -273:
            raise ValueError("too cold")
        self._degrees = value

    @degrees.deleter
    def degrees(self):
        del self._degrees
    fixed = property(lambda self: 1)
    blind = property(None, lambda self, value: None, doc="Write only.")


class Doubled(Temperature):
    @Temperature.degrees.getter
    def degrees(self):
        return self._degrees * 2


t, d = Temperature(), Doubled()
t.degrees += 5
d.degrees = 4
print(t.degrees, d.degrees, Temperature.degrees.fget(d))
del t.degrees
print(t.degrees, Temperature.degrees.__doc__, Temperature.blind.__doc__, Temperature.fixed.fset)
attempt(setattr, t, "degrees", -300)
attempt(setattr, t, "fixed", 2)
attempt(delattr, t, "fixed")
attempt(getattr, t, "blind")
