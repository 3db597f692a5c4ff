from . import first
seen = hasattr(first, "early"), hasattr(first, "late")
try:
    from .first import late
except ImportError as error:
    failure = type(error).__name__


def later():
    return first.late
