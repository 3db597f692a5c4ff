import contextlib
import io
from contextlib import ExitStack, closing, contextmanager, nullcontext, redirect_stdout, suppress


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(f"{type(error).__name__}: {error}")


@contextmanager
def tag(name, swallow=()):
    print("enter", name)
    try:
        yield name
    except swallow as error:
        print("swallowed", repr(error))
    finally:
        print("leave", name)


def run(manager, error=None):
    with manager as value:
        if error:
            raise error
    return value


def fail(error):
    raise error


attempt(lambda: run(tag("a")))
attempt(lambda: run(tag("b", KeyError), KeyError(1)))
attempt(lambda: run(tag("c"), ValueError("through")))
attempt(lambda: run(tag("d"), StopIteration("through")))
attempt(lambda: run(contextmanager(lambda: (x for x in ""))()))
attempt(lambda: run(contextmanager(lambda: (x for x in "ab"))()))
attempt(lambda: run(suppress(LookupError), KeyError()))
attempt(lambda: run(suppress(KeyError), ExceptionGroup("g", [KeyError(), ValueError()])))


@tag("decorator")
def twice(n):
    return 2 * n


print(twice(1), twice(2), twice.__name__, run(nullcontext(3)), run(closing(io.StringIO())).closed)
with redirect_stdout(io.StringIO()) as output:
    print("captured")
print(repr(output.getvalue()), isinstance(output, contextlib.AbstractContextManager))

with ExitStack() as stack:
    print([stack.enter_context(tag(name, KeyError)) for name in "xy"])
    stack.callback(print, "callback", end="!\n")
    raise KeyError("inside")
with ExitStack() as stack:
    stack.callback(print, "later")
    kept = stack.pop_all()
print("first")
kept.close()
try:
    with ExitStack() as stack:
        stack.callback(fail, IndexError(3))
        stack.callback(fail, KeyError(2))
        raise ValueError(1)
except IndexError as error:
    print(repr(error), repr(error.__context__), repr(error.__context__.__context__))
attempt(lambda: ExitStack().enter_context(1))
