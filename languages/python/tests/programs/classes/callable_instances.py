class Adder:
    def __init__(self, n):
        self.n = n

    def __call__(self, /, *args, **kwargs):
        return self.n + sum(args), kwargs


class Forward:
    __call__ = Adder(100)


class Factory:
    __call__ = dict


add = Adder(1)
print(add(), add(2, 3, self=4), Forward()(1), Factory()(a=1))
print(list(map(add, [1, 2])), sorted([2, 1], key=add))
print([callable(x) for x in (add, Adder, len, add.__call__, 1, object())])
print(add.__call__.__call__(5), type.__call__(Adder, 7).n)
