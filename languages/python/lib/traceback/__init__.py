"""Formats exceptions and their tracebacks. Uncaught exceptions are printed from here too."""

import sys

from ._stack import FrameSummary, StackSummary, no_frames, width

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

__all__ = [
    "FrameSummary", "StackSummary", "TracebackException", "clear_frames", "extract_stack",
    "extract_tb", "format_exc", "format_exception", "format_exception_only", "format_list",
    "format_stack", "format_tb", "print_exc", "print_exception", "print_last", "print_list",
    "print_stack", "print_tb", "walk_stack", "walk_tb",
]  # fmt: skip

_CAUSE = "\nThe above exception was the direct cause of the following exception:\n\n"
_CONTEXT = "\nDuring handling of the above exception, another exception occurred:\n\n"
_ABSENT: Any = object()


def _safely(convert: Any, value: object, what: str) -> Any:
    try:
        return convert(value)
    except BaseException:  # noqa: BLE001 - nothing may stop the report
        return f"<{what} {convert.__name__}() failed>"


def _is_group(error: object) -> bool:
    # Naming the class would load it for every traceback.
    for base in type(error).__mro__:
        if base.__name__ == "BaseExceptionGroup":
            return base.__module__ == "builtins"
    return False


def _boxed(texts: Iterable[str], depth: int, edge: str = "|") -> Iterator[str]:
    """Puts the margin of a group's box before each line."""
    prefix = f"{'  ' * depth}{edge} " if depth else ""
    for text in texts:
        yield "".join([prefix + line for line in text.splitlines(True)]) if depth else text


class TracebackException:
    """What is needed to print an exception, with its causes and members."""

    def __init__(
        self,
        exc_type: Any,
        exc_value: Any,
        exc_traceback: Any,
        *,
        limit: int | None = None,
        lookup_lines: bool = True,
        capture_locals: bool = False,
        compact: bool = False,
        max_group_width: int = 15,
        max_group_depth: int = 10,
        save_exc_type: bool = True,
    ) -> None:
        if capture_locals:
            raise no_frames("capture_locals")
        self.max_group_width = max_group_width
        self.max_group_depth = max_group_depth
        self._record(exc_type, exc_value, exc_traceback, limit)
        seen = {id(exc_value)}
        # A work list, since a chain can be longer than the recursion limit.
        pending = [] if exc_value is None else [(self, exc_value)]

        def describe(error: Any) -> TracebackException:
            other = object.__new__(TracebackException)
            other.max_group_width = max_group_width
            other.max_group_depth = max_group_depth
            other._record(type(error), error, error.__traceback__, limit)
            seen.add(id(error))
            pending.append((other, error))
            return other

        while pending:
            node, error = pending.pop()
            if error.__cause__ is not None and id(error.__cause__) not in seen:
                node.__cause__ = describe(error.__cause__)
            hidden = compact and (node.__cause__ is not None or error.__suppress_context__)
            if error.__context__ is not None and not hidden and id(error.__context__) not in seen:
                node.__context__ = describe(error.__context__)
            if _is_group(error):
                node.exceptions = [describe(each) for each in error.exceptions]

    def _record(self, kind: Any, error: Any, tb: Any, limit: int | None) -> None:
        self.stack = StackSummary._from_traceback(tb, limit)
        self.exc_type = kind
        self.__cause__: TracebackException | None = None
        self.__context__: TracebackException | None = None
        self.exceptions: list[TracebackException] | None = None
        self.__suppress_context__ = error is not None and error.__suppress_context__
        self._str = _safely(str, error, "exception")
        try:
            self.__notes__ = getattr(error, "__notes__", None)
        except Exception as failure:  # noqa: BLE001 - nothing may stop the report
            self.__notes__ = [
                f"Ignored error getting __notes__: {_safely(repr, failure, '__notes__')}"
            ]
        self._is_syntax_error = isinstance(error, SyntaxError)
        if self._is_syntax_error:
            self.filename = error.filename
            self.lineno = None if error.lineno is None else str(error.lineno)
            self.end_lineno = None if error.end_lineno is None else str(error.end_lineno)
            self.text = error.text
            self.offset = error.offset
            self.end_offset = error.end_offset
            self.msg = error.msg
        elif isinstance(error, (NameError, AttributeError, ImportError)):
            from ._suggest import suggestion

            self._str += suggestion(error, tb)

    @classmethod
    def from_exception(cls, exc: BaseException, *args: Any, **kwargs: Any) -> TracebackException:
        return cls(type(exc), exc, exc.__traceback__, *args, **kwargs)

    @property
    def exc_type_str(self) -> Any:
        if self.exc_type is None:
            return None
        name, module = self.exc_type.__qualname__, self.exc_type.__module__
        if module in ("__main__", "builtins"):
            return name
        return f"{module if isinstance(module, str) else '<unknown>'}.{name}"

    def __eq__(self, other: object) -> bool:
        return (
            vars(self) == vars(other) if isinstance(other, TracebackException) else NotImplemented
        )

    def __str__(self) -> str:
        return str(self._str)

    def format_exception_only(
        self, *, show_group: bool = False, _depth: int = 0, **kwargs: object
    ) -> Iterator[str]:
        indent = "   " * _depth
        if self._is_syntax_error:
            lines = list(self._syntax_error())
        else:
            name = self.exc_type_str
            message = f"{name}: {self._str}" if self._str else f"{name}"
            lines = [line + "\n" for line in (message.split("\n") if _depth else [message])]
        notes = self.__notes__
        if isinstance(notes, (list, tuple)):
            for note in notes:
                lines += [line + "\n" for line in _safely(str, note, "note").split("\n")]
        elif notes is not None:
            lines.append(_safely(repr, notes, "__notes__") + "\n")
        for line in lines:
            yield indent + line
        if show_group:
            for member in self.exceptions or ():
                yield from member.format_exception_only(show_group=True, _depth=_depth + 1)

    def _syntax_error(self) -> Iterator[str]:
        message = self.msg or "<no detail available>"
        if self.lineno is not None:
            yield f'  File "{self.filename or "<string>"}", line {self.lineno}\n'
        elif self.filename is not None:
            message = f"{message} ({self.filename})"
        if isinstance(self.text, str):
            line = self.text.rstrip("\n")
            start, end = self.offset, self.end_offset
            if self.lineno != self.end_lineno:
                end = len(line) + 1
            if self.lineno and message in (
                "invalid syntax",
                "invalid syntax. Perhaps you forgot a comma?",
            ):
                try:
                    from ._suggest import misspelt_keyword

                    typo = misspelt_keyword(self.filename, int(self.lineno), line)
                except Exception:  # noqa: BLE001
                    typo = None  # The report matters more than the hint.
                if typo is not None:
                    start, end = typo[0] + 1, typo[0] + 1 + len(typo[1])
                    message = f"invalid syntax. Did you mean {typo[2]!r}?"
            shown = line.lstrip(" \n\f")
            yield f"    {shown}\n"
            if isinstance(start, int):
                if not isinstance(end, int) or not end:
                    end = start
                start, end = [len(line) + 1 if at > len(self.text) else at for at in (start, end)]
                count = max(end - start, 1)
                start -= 1 + len(line) - len(shown)
                if start >= 0:
                    gap = " " * width(shown[:start])
                    marked = shown[start : start + count]
                    yield f"    {gap}{'^' * (count + width(marked) - len(marked))}\n"
        yield f"{self.exc_type_str}: {message}\n"

    def format(self, *, chain: bool = True, **kwargs: object) -> Iterator[str]:
        return self._format_chain(chain, 0)

    def _format_chain(self, chain: bool, depth: int) -> Iterator[str]:
        links: list[tuple[str | None, TracebackException]] = []
        node: TracebackException | None = self
        joint: str | None
        while node is not None:
            if chain and node.__cause__ is not None:
                joint, earlier = _CAUSE, node.__cause__
            elif chain and node.__context__ is not None and not node.__suppress_context__:
                joint, earlier = _CONTEXT, node.__context__
            else:
                joint = earlier = None
            links.append((joint, node))
            node = earlier
        for joint, node in reversed(links):
            if joint is not None:
                yield from _boxed([joint], depth)
            if node.exceptions is None:
                if node.stack:
                    yield from _boxed(["Traceback (most recent call last):\n"], depth)
                yield from _boxed([*node.stack.format(), *node.format_exception_only()], depth)
            elif depth > self.max_group_depth:
                yield from _boxed([f"... (max_group_depth is {self.max_group_depth})\n"], depth)
            else:
                yield from node._format_group(node.exceptions, chain, depth)

    def _format_group(self, members: list[Any], chain: bool, depth: int) -> Iterator[str]:
        edge = "|" if depth else "+"
        depth = max(depth, 1)
        indent = "  " * depth
        if self.stack:
            yield from _boxed(["Exception Group Traceback (most recent call last):\n"], depth, edge)
        yield from _boxed([*self.stack.format(), *self.format_exception_only()], depth)
        closing = "+" + "-" * 36 + "\n"
        closed = False
        for index, member in enumerate(members[: self.max_group_width + 1]):
            cut = index == self.max_group_width
            title = "..." if cut else index + 1
            yield f"{indent}{'  ' if index else '+-'}+{'-' * 16} {title} {'-' * 16}\n"
            if cut:
                left = len(members) - index
                texts = _boxed([f"and {left} more exception{'s' if left > 1 else ''}\n"], depth + 1)
            else:
                texts = member._format_chain(chain, depth + 1)
            closed = False
            for text in texts:
                closed = closed or text.lstrip(" ") == closing
                yield text
        # The line under a group in the last member closes this box too.
        if not closed:
            yield f"{indent}  {closing}"

    def print(self, *, file: Any = None, chain: bool = True, **kwargs: object) -> None:
        _write(self.format(chain=chain), file)


def _write(texts: Iterable[str], file: Any) -> None:
    for text in texts:
        print(text, file=sys.stderr if file is None else file, end="")


def _describe(exc: Any, value: Any, tb: Any, limit: int | None) -> TracebackException:
    if (value is _ABSENT) != (tb is _ABSENT):
        raise ValueError("Both or neither of value and tb must be given")
    if value is _ABSENT:
        if exc is not None and not isinstance(exc, BaseException):
            raise TypeError(f"Exception expected for value, {type(exc).__name__} found")
        value, tb = exc, None if exc is None else exc.__traceback__
    return TracebackException(type(value), value, tb, limit=limit, compact=True)


def print_exception(
    exc: Any,
    /,
    value: Any = _ABSENT,
    tb: Any = _ABSENT,
    limit: int | None = None,
    file: Any = None,
    chain: bool = True,
    **kwargs: object,
) -> None:
    _describe(exc, value, tb, limit).print(file=file, chain=chain)


def format_exception(
    exc: Any,
    /,
    value: Any = _ABSENT,
    tb: Any = _ABSENT,
    limit: int | None = None,
    chain: bool = True,
    **kwargs: object,
) -> list[str]:
    return list(_describe(exc, value, tb, limit).format(chain=chain))


def format_exception_only(
    exc: Any, /, value: Any = _ABSENT, *, show_group: bool = False, **kwargs: object
) -> list[str]:
    described = _describe(None, exc if value is _ABSENT else value, None, None)
    return list(described.format_exception_only(show_group=show_group))


def print_exc(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    print_exception(sys.exception(), limit=limit, file=file, chain=chain)


def format_exc(limit: int | None = None, chain: bool = True) -> str:
    return "".join(format_exception(sys.exception(), limit=limit, chain=chain))


def print_last(limit: int | None = None, file: Any = None, chain: bool = True) -> None:
    last = getattr(sys, "last_exc", None)
    if last is None:
        raise ValueError("no last exception")
    print_exception(last, limit=limit, file=file, chain=chain)


def walk_tb(tb: Any) -> Iterator[tuple[Any, int]]:
    while tb is not None:
        yield tb.tb_frame, tb.tb_lineno
        tb = tb.tb_next


def extract_tb(tb: Any, limit: int | None = None) -> StackSummary:
    return StackSummary._from_traceback(tb, limit)


def format_tb(tb: Any, limit: int | None = None) -> list[str]:
    return extract_tb(tb, limit).format()


def print_tb(tb: Any, limit: int | None = None, file: Any = None) -> None:
    _write(format_tb(tb, limit), file)


def format_list(extracted_list: Iterable[Any]) -> list[str]:
    return StackSummary.from_list(extracted_list).format()


def print_list(extracted_list: Iterable[Any], file: Any = None) -> None:
    _write(format_list(extracted_list), file)


def clear_frames(tb: Any) -> None:
    """Does nothing, since a traceback holds no variables."""


def walk_stack(f: Any) -> Any:
    raise no_frames("traceback.walk_stack")


def extract_stack(f: Any = None, limit: int | None = None) -> Any:
    raise no_frames("traceback.extract_stack")


def format_stack(f: Any = None, limit: int | None = None) -> Any:
    raise no_frames("traceback.format_stack")


def print_stack(f: Any = None, limit: int | None = None, file: Any = None) -> None:
    raise no_frames("traceback.print_stack")
