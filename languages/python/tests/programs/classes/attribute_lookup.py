def attempt(action, *args):
    try:
        print(repr(action(*args)))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


class Base:
    shared = []
    count = 0


class Child(Base):
    pass


a, b = Child(), Child()
a.count += 1
a.shared += [1]
print(a.count, b.count, b.shared, vars(a))
Base.count = 5
Child.count += 1
print(a.count, b.count, Base.count)
del a.count, Child.count
print(a.count, getattr(a, "missing", "default"))
attempt(lambda: a.missing)
attempt(lambda: Child.missing)
attempt(delattr, a, "count")
attempt(setattr, object(), "x", 1)
attempt(setattr, int, "x", 1)
attempt(lambda: None.x)
