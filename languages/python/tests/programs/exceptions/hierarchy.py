for kind in (
    KeyError, ZeroDivisionError, OverflowError, UnboundLocalError, RecursionError,
    NotImplementedError, ModuleNotFoundError, FileNotFoundError, BrokenPipeError,
    UnicodeDecodeError, TabError, StopIteration, StopAsyncIteration, GeneratorExit,
    KeyboardInterrupt, SystemExit, ExceptionGroup, DeprecationWarning, MemoryError,
):
    print(*(base.__name__ for base in kind.__mro__[:-1]))


class Claims(type):
    def __subclasscheck__(cls, other):
        return True


class Everything(Exception, metaclass=Claims):
    pass


try:
    raise KeyError
except Everything:
    print("never")
except LookupError:
    print("except ignores __subclasscheck__", IOError is OSError)
