def misuse(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(type(error).__name__)


class Bag:
    pass


a, b = Bag(), Bag()
a.x, a.y = 1, 2
b.y, b.x = 3, 4
view = a.__dict__
print(view, vars(b), view is vars(a))
del a.x
a.x = 5
view["z"] = 6
view[7] = "not a name"
print(view, a.z)
a.__dict__ = b.__dict__
a.shared = True
print(vars(b), view)
vars(b).clear()
print(hasattr(a, "x"))
del a.__dict__
a.fresh = 1
print(vars(a), vars(b))
misuse(setattr, a, "__dict__", [])
