import warnings


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


def report(log):
    print([(each.category.__name__, str(each.message)) for each in log])


for action in "always", "default", "once", "ignore":
    with warnings.catch_warnings(record=True, action=action) as log:
        for _ in range(2):
            warnings.warn(action)
    report(log)
with warnings.catch_warnings(record=True) as log:
    warnings.filterwarnings("error", "BAD", RuntimeWarning)
    attempt(lambda: warnings.warn("bad thing", RuntimeWarning))
    warnings.warn(RuntimeWarning("good thing"))
    warnings.warn("shown in the main module", DeprecationWarning)
    warnings.warn("hidden", PendingDeprecationWarning)
report(log)
print(len(warnings.filters), warnings.formatwarning("text", UserWarning, "nowhere.py", 3), end="")
attempt(lambda: warnings.warn("a", int))
attempt(lambda: warnings.simplefilter("sometimes"))


@warnings.deprecated("use new")
def old(n):
    return n


@warnings.deprecated("use New", category=FutureWarning)
class Old:
    def __init__(self, n):
        self.n = n


with warnings.catch_warnings(record=True, action="always") as log:

    class Derived(Old):
        pass

    print(old(1), Old(2).n, Derived(3).n, old.__name__, old.__deprecated__, Old.__deprecated__)
report(log)
