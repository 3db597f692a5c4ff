import sys
import traceback


def show(action, **options):
    try:
        action()
    except BaseException as error:
        traceback.print_exception(error, file=sys.stdout, **options)


def caused():
    try:
        {}["key"]
    except KeyError as error:
        try:
            raise ValueError("bad\nvalue") from error
        finally:
            int("x")


def hidden():
    try:
        caused()
    except ValueError:
        error = RuntimeError()
        error.add_note("a note\nof two lines")
        raise error from None


def grouped():
    try:
        caused()
    except ValueError as error:
        inner = ExceptionGroup("inner", [TypeError(1), KeyError(2)])
        raise ExceptionGroup("outer", [inner, error, ExceptionGroup("last", [OSError()])]) from None


show(caused)
show(caused, chain=False)
show(hidden)
show(grouped)
wide = ExceptionGroup("wide", [ExceptionGroup("deep", [KeyError()]), ValueError(1), ValueError(2)])
described = traceback.TracebackException.from_exception(wide, max_group_width=2, max_group_depth=1)
print("".join(described.format()), described.exc_type_str)
print(traceback.format_exception_only(wide, show_group=True))

first, second = ValueError(1), ValueError(2)
first.__context__, second.__context__ = second, first
print(traceback.format_exception(first))
