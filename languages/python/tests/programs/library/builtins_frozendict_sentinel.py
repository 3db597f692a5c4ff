import copy
from collections.abc import Mapping


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


frozen = frozendict({"a": 1}, b=[2])
print(frozen, frozendict(), frozen | {"c": 3}, {"c": 3} | frozen, dict(frozen), {**frozen} == frozen, frozendict)
print(frozen.copy() is frozen, copy.deepcopy(frozen), frozen.keys(), frozendict.fromkeys("ab"), frozendict[str, int])
print({frozendict(a=1, b=2): 1}[frozendict(b=2, a=1)], isinstance(frozen, dict), isinstance(frozen, Mapping))
attempt(lambda: hash(frozen), lambda: frozen["x"], lambda: frozendict(1, 2), lambda: exec("frozen['a'] = 2"))
match frozen:
    case {"a": value}:
        print(value)
MISSING = sentinel("MISSING")
print(MISSING, MISSING.__name__, MISSING.__module__, int | MISSING, copy.deepcopy(MISSING) is MISSING, sentinel)
attempt(lambda: sentinel("a", repr="<a>"), lambda: sentinel(1), lambda: type("Sub", (sentinel,), {}))
