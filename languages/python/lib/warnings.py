"""Warnings and their filters."""

# There are no frames. A warning belongs to the module that called warn(), at line 0, whatever its
# stacklevel, so "default" shows a text once for each module.

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

__all__ = [
    "catch_warnings", "deprecated", "filterwarnings", "formatwarning", "resetwarnings",
    "showwarning", "simplefilter", "warn", "warn_explicit",
]  # fmt: skip

defaultaction = "default"
filters: list[tuple[str, Any, type[Warning], Any, int]] = [
    ("default", None, DeprecationWarning, "__main__", 0),
    ("ignore", None, DeprecationWarning, None, 0),
    ("ignore", None, PendingDeprecationWarning, None, 0),
    ("ignore", None, ImportWarning, None, 0),
    ("ignore", None, ResourceWarning, None, 0),
]
_shown: set[tuple[Any, ...]] = set()
_log: list[WarningMessage] | None = None


class WarningMessage:
    """A warning as catch_warnings records it."""

    def __init__(
        self,
        message: Any,
        category: type[Warning],
        filename: str,
        lineno: int,
        file: Any = None,
        line: str | None = None,
        source: Any = None,
    ) -> None:
        self.message = message
        self.category = category
        self.filename = filename
        self.lineno = lineno
        self.file = file
        self.line = line
        self.source = source

    def __str__(self) -> str:
        return (
            f"{{message : {self.message!r}, category : {self.category.__name__!r}, "
            f"filename : {self.filename!r}, lineno : {self.lineno}, line : {self.line!r}}}"
        )


def formatwarning(
    message: Any, category: type, filename: str, lineno: int, line: str | None = None
) -> str:
    """Gives the text of a warning."""
    text = f"{filename}:{lineno}: {category.__name__}: {message}\n"
    return f"{text}  {line.strip()}\n" if line else text


def showwarning(
    message: Any,
    category: type,
    filename: str,
    lineno: int,
    file: Any = None,
    line: str | None = None,
) -> None:
    """Writes a warning to a file, or to standard error."""
    file = sys.stderr if file is None else file
    if file is not None:
        file.write(formatwarning(message, category, filename, lineno, line))


_standard_showwarning = showwarning


def filterwarnings(
    action: str,
    message: str = "",
    category: type[Warning] = Warning,
    module: str = "",
    lineno: int = 0,
    append: bool = False,
) -> None:
    """Adds a filter; message and module are regular expressions."""
    if action not in ("all", "always", "default", "error", "ignore", "module", "once"):
        raise ValueError(f"invalid action: {action!r}")
    if not isinstance(message, str):
        raise TypeError("message must be a string")
    if not isinstance(category, type) or not issubclass(category, Warning):
        raise TypeError("category must be a Warning subclass")
    _add_filter((action, _compile(message, True), category, _compile(module), lineno), append)


def simplefilter(
    action: str, category: type[Warning] = Warning, lineno: int = 0, append: bool = False
) -> None:
    """Adds a filter for any message and module."""
    if action not in ("all", "always", "default", "error", "ignore", "module", "once"):
        raise ValueError(f"invalid action: {action!r}")
    _add_filter((action, None, category, None, lineno), append)


def _compile(pattern: str, ignore_case: bool = False) -> Any:
    if not pattern:
        return None
    import re

    return re.compile(pattern, re.IGNORECASE if ignore_case else 0)


def _add_filter(entry: Any, append: bool) -> None:
    if not append:
        filters[:] = [entry] + [other for other in filters if other != entry]
    elif entry not in filters:
        filters.append(entry)
    _shown.clear()


def resetwarnings() -> None:
    """Removes all filters."""
    filters.clear()
    _shown.clear()


def _matches(pattern: Any, text: str) -> bool:
    if pattern is None:
        return True
    return pattern == text if isinstance(pattern, str) else bool(pattern.match(text))


def warn(
    message: Any,
    category: Any = None,
    stacklevel: int = 1,
    source: Any = None,
    *,
    skip_file_prefixes: tuple[str, ...] = (),
) -> None:
    """Shows a warning, ignores it or raises it, as the filters say."""
    _warn_in(sys._getframemodulename(1), message, category, source)


def _warn_in(module: str | None, message: Any, category: Any, source: Any = None) -> None:
    if category is None or isinstance(message, Warning):
        category = UserWarning
    elif not isinstance(category, type):
        raise TypeError(f"category must be a Warning subclass, not '{type(category).__name__}'")
    elif not issubclass(category, Warning):
        raise TypeError(f"category must be a Warning subclass, not class '{category.__name__}'")
    module = module or "<string>"
    filename = getattr(sys.modules.get(module), "__file__", None) or "<string>"
    warn_explicit(message, category, filename, 0, module, source=source)


def warn_explicit(
    message: Any,
    category: Any,
    filename: str,
    lineno: int,
    module: str | None = None,
    registry: Any = None,
    module_globals: Any = None,
    source: Any = None,
) -> None:
    """Like warn, with the place given."""
    if module is None:
        module = filename.removesuffix(".py")
    if not isinstance(message, Warning):
        message = category(message)
    category = type(message)
    text = str(message)
    for action, text_pattern, kind, module_pattern, line in filters:
        if (
            issubclass(category, kind)
            and line in (0, lineno)
            and _matches(text_pattern, text)
            and _matches(module_pattern, module)
        ):
            break
    else:
        action = defaultaction
    if action == "ignore":
        return
    if action == "error":
        raise message
    if action not in ("all", "always"):
        key = (text, category, action != "once" and module, action == "default" and lineno)
        if key in _shown:
            return
        _shown.add(key)
    if _log is not None and showwarning is _standard_showwarning:
        _log.append(WarningMessage(message, category, filename, lineno, source=source))
    else:
        showwarning(message, category, filename, lineno, None, None)


class catch_warnings:
    """Restores the filters after the block, and can record its warnings in a list."""

    def __init__(
        self,
        *,
        record: bool = False,
        module: Any = None,
        action: str | None = None,
        category: type[Warning] = Warning,
        lineno: int = 0,
        append: bool = False,
    ) -> None:
        self._record = record
        self._filter = None if action is None else (action, category, lineno, append)
        self._saved: Any = None

    def __repr__(self) -> str:
        return f"{type(self).__name__}({'record=True' if self._record else ''})"

    def __enter__(self) -> list[WarningMessage] | None:
        global filters, showwarning, _log
        if self._saved is not None:
            raise RuntimeError(f"Cannot enter {self!r} twice")
        self._saved = filters, showwarning, _log
        filters = filters.copy()
        _shown.clear()
        if self._filter is not None:
            simplefilter(*self._filter)
        if not self._record:
            return None
        showwarning = _standard_showwarning
        _log = []
        return _log

    def __exit__(self, *details: object) -> None:
        global filters, showwarning, _log
        if self._saved is None:
            raise RuntimeError(f"Cannot exit {self!r} without entering first")
        filters, showwarning, _log = self._saved
        _shown.clear()


class deprecated:
    """Makes a function warn when it is called, or a class when it is used."""

    def __init__(
        self,
        message: str,
        /,
        *,
        category: type[Warning] | None = DeprecationWarning,
        stacklevel: int = 1,
    ) -> None:
        if not isinstance(message, str):
            raise TypeError(
                f"Expected an object of type str for 'message', not {type(message).__name__!r}"
            )
        self.message = message
        self.category = category
        self.stacklevel = stacklevel

    def __call__(self, arg: Any, /) -> Any:
        if self.category is None:
            pass
        elif isinstance(arg, type):
            self._watch_class(arg)
        elif callable(arg):
            arg.__deprecated__ = self.message
            return self._wrap(arg)
        else:
            raise TypeError(
                "@deprecated decorator with non-None category must be applied to a class or "
                f"callable, not {arg!r}"
            )
        arg.__deprecated__ = self.message
        return arg

    def _wrap(self, function: Any) -> Any:
        from functools import update_wrapper

        def wrapper(*args: Any, **kwargs: Any) -> Any:
            _warn_in(sys._getframemodulename(1), self.message, self.category)
            return function(*args, **kwargs)

        return update_wrapper(wrapper, function)

    def _watch_class(self, old: Any) -> None:
        new = old.__new__
        own_hook = old.__dict__.get("__init_subclass__")

        def __new__(cls: Any, /, *args: Any, **kwargs: Any) -> Any:
            if cls is old:
                _warn_in(sys._getframemodulename(1), self.message, self.category)
            if new is not object.__new__:
                return new(cls, *args, **kwargs)
            if (args or kwargs) and cls.__init__ is object.__init__:
                raise TypeError(f"{cls.__name__}() takes no arguments")
            return new(cls)

        def __init_subclass__(cls: Any, /, **kwargs: Any) -> None:
            if old in cls.__bases__:
                _warn_in(cls.__module__, self.message, self.category)
            if own_hook is None:
                super(old, cls).__init_subclass__(**kwargs)
            else:
                own_hook.__get__(None, cls)(**kwargs)

        old.__new__ = staticmethod(__new__)
        old.__init_subclass__ = classmethod(__init_subclass__)


def _category_named(name: str) -> type[Warning]:
    module, _, own = name.rpartition(".")
    try:
        category = getattr(__import__(module or "builtins", fromlist=[own]), own)
    except ImportError:
        raise ValueError(f"invalid module name: {module!r}") from None
    except AttributeError:
        raise ValueError(f"unknown warning category: {name!r}") from None
    if isinstance(category, type) and issubclass(category, Warning):
        return category
    raise ValueError(f"invalid warning category: {name!r}")


def _apply_option(option: str) -> None:
    """Adds the filter for `-W action:message:category:module:line`."""
    fields = [field.strip() for field in option.split(":")]
    if len(fields) > 5:
        raise ValueError(f"too many fields (max 5): {option!r}")
    start, message, category, module, line = fields + [""] * (5 - len(fields))
    actions = ("default", "always", "all", "ignore", "module", "once", "error")
    action = next((each for each in actions if each.startswith(start)), None)
    if action is None:
        raise ValueError(f"invalid action: {start!r}")
    if line and not line.isdecimal():
        raise ValueError(f"invalid lineno {line!r}")
    if message or module:
        from re import escape

        message, module = escape(message), module and escape(module) + r"\Z"
    filterwarnings(action, message, _category_named(category or "Warning"), module, int(line or 0))


def _apply_options() -> None:
    for option in sys.warnoptions:
        try:
            _apply_option(option)
        except ValueError as error:
            print("Invalid -W option ignored:", error, file=sys.stderr)


_apply_options()
