class First(type): pass


class Second(type): pass


class Joint(First, Second): pass


class A(metaclass=First): pass


class B(metaclass=Second): pass


class C(A, B, metaclass=Joint): pass


class D(A, metaclass=type): pass


print(type(C), type(D), type(type("E", (C,), {})))
try:
    class Conflict(A, B): pass
except TypeError as error:
    print(error)


class Summary(1, 2, metaclass=lambda name, bases, body: (name, bases, body["x"])):
    x = 3


print(Summary)
