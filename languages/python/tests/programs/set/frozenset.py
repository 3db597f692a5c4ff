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


frozen = alias = frozenset([1, 2])
frozen |= {3}
print(
    sorted(alias),
    sorted(frozen),
    type(frozen),
    hash(alias) == hash(frozenset([2.0, 1])),
)
nested = {alias, frozenset([2, 1]), frozenset()}
print(len(nested), {1, 2} in nested, set() in nested, {3} in nested)
nested.remove({1, 2})
print(nested)
alias.__init__([9])
print(sorted(alias))
attempt(lambda: frozen.add(1))
attempt(lambda: hash({1}))
misuse(lambda: frozen.clear())
misuse(lambda: frozen.update([]))
misuse(lambda: {alias: 1}[{1, 2}])
