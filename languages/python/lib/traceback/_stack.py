"""The entries of a traceback, and their source lines with markers."""

import sys

import _twpy

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_REPEATS_SHOWN = 3

# The main ranges of characters that take two columns of a terminal.
_WIDE = (
    (0x1100, 0x115F), (0x231A, 0x231B), (0x2614, 0x2615), (0x26A1, 0x26A1), (0x2705, 0x2705),
    (0x2728, 0x2728), (0x274C, 0x274C), (0x2753, 0x2755), (0x2B50, 0x2B50), (0x2E80, 0x303E),
    (0x3041, 0xA4CF), (0xA960, 0xA97F), (0xAC00, 0xD7A3), (0xF900, 0xFAFF), (0xFE10, 0xFE19),
    (0xFE30, 0xFE6F), (0xFF01, 0xFF60), (0xFFE0, 0xFFE6), (0x1F300, 0x1F64F), (0x1F680, 0x1F6FC),
    (0x1F7E0, 0x1F7F0), (0x1F90C, 0x1F9FF), (0x1FA70, 0x1FAFF), (0x20000, 0x3FFFD),
)  # fmt: skip


def width(text: str) -> int:
    """Counts the columns that text takes in a terminal."""
    if text.isascii():
        return len(text)
    return len(text) + sum([low <= ord(char) <= high for char in text for low, high in _WIDE])


def file_lines(filename: Any) -> list[str]:
    """Reads a source file, or gives no lines."""
    if not isinstance(filename, str) or filename.startswith("<"):
        return []
    try:
        with open(filename, encoding="utf-8") as file:
            return file.read().split("\n")
    except OSError, ValueError:
        return []


def _marked(
    lines: list[str], column: int, end_column: int, anchor: Any, marks: bool
) -> Iterator[str]:
    """Yields the lines of a range without their common margin, each above its markers."""
    lines = [line.rstrip() for line in lines]
    indents = [len(line) - len(line.lstrip()) for line in lines]
    margin = min([indent for indent, line in zip(indents, lines) if line])
    last = len(lines) - 1
    marks = marks and bool(anchor or lines[0][:column].strip() or lines[last][end_column:].strip())
    shown = {0, last}
    if anchor:
        for centre in anchor[0], anchor[2]:
            shown.update(range(max(centre - 1, 0), min(centre + 1, last) + 1))
    # A gap of one line is no shorter than the line.
    shown.update([index + 1 for index in shown if index + 2 in shown])
    previous = -1
    for index in sorted(shown):
        if index > previous + 1:
            yield f"...<{index - previous - 1} lines>..."
        previous = index
        line = lines[index]
        yield line[margin:]
        if marks:
            start = max(indents[index], column if index == 0 else 0)
            row = ""
            for at in range(margin, min(end_column, len(line)) if index == last else len(line)):
                strong = not anchor or (anchor[0], anchor[1]) <= (index, at) < (
                    anchor[2],
                    anchor[3],
                )
                row += (" " if at < start else "^" if strong else "~") * width(line[at])
            yield row


class FrameSummary:
    """One entry of a traceback."""

    __module__ = "traceback"

    def __init__(
        self,
        filename: str,
        lineno: int | None,
        name: str,
        *,
        lookup_line: bool = True,
        locals: dict[str, object] | None = None,
        line: str | None = None,
        end_lineno: int | None = None,
        colno: int | None = None,
        end_colno: int | None = None,
    ) -> None:
        self.filename = filename
        self.lineno = lineno
        self.name = name
        self.locals = {key: repr(value) for key, value in locals.items()} if locals else None
        self._lines = None if line is None else line.splitlines()
        self._end_lineno = lineno if end_lineno is None else end_lineno
        self._columns: Any = (colno, end_colno)
        self._anchor: Any = None
        self._marks = True
        self._traceback: Any = None

    def _source(self) -> Any:
        """Finds the lines on first use, since most entries of a deep traceback are never shown."""
        if self._traceback is not None:
            found = _twpy.locate(self._traceback)
            self._lines, _, self._end_lineno, start, end, self._anchor, self._marks = found
            self._columns = start, end
            self._traceback = None
        elif self._lines is None and self.lineno is not None:
            self._lines = file_lines(self.filename)[self.lineno - 1 : self._end_lineno]
        return self._lines

    def _byte_column(self, end: int) -> Any:
        lines = self._source()
        column = self._columns[end]
        if not lines or column is None:
            return column
        before = lines[-end][:column]
        return column + len(before.encode("utf-8", "replace")) - len(before)

    @property
    def line(self) -> str | None:
        lines = self._source()
        return None if lines is None else lines[0].strip() if lines else ""

    @property
    def end_lineno(self) -> int | None:
        self._source()
        return self._end_lineno

    @property
    def colno(self) -> Any:
        return self._byte_column(0)

    @property
    def end_colno(self) -> Any:
        return self._byte_column(1)

    def __iter__(self) -> Iterator[Any]:
        return iter((self.filename, self.lineno, self.name, self.line))

    def __getitem__(self, index: Any) -> Any:
        return (self.filename, self.lineno, self.name, self.line)[index]

    def __len__(self) -> int:
        return 4

    def __eq__(self, other: object) -> bool:
        if isinstance(other, FrameSummary):
            mine = self.filename, self.lineno, self.name, self.locals
            return mine == (other.filename, other.lineno, other.name, other.locals)
        return tuple(self) == other if isinstance(other, tuple) else NotImplemented

    def __repr__(self) -> str:
        return f"<FrameSummary file {self.filename}, line {self.lineno} in {self.name}>"


def no_frames(what: str) -> NotImplementedError:
    return NotImplementedError(f"{what} is not available: twpy has no live frames")


def _limited(entries: list[Any], limit: int | None) -> list[Any]:
    if limit is None:
        limit = getattr(sys, "tracebacklimit", None)
        return entries if limit is None else entries[: max(limit, 0)]
    return entries[:limit] if limit >= 0 else entries[limit:]


def _repeated(run: int) -> list[str]:
    hidden = run - _REPEATS_SHOWN
    if hidden <= 0:
        return []
    return [f"  [Previous line repeated {hidden} more time{'s' if hidden > 1 else ''}]\n"]


class StackSummary(list[FrameSummary] if TYPE_CHECKING else list):  # type: ignore[misc]
    """The entries of a traceback, outermost first."""

    __module__ = "traceback"

    @classmethod
    def extract(
        cls,
        frame_gen: Iterable[tuple[Any, int]],
        *,
        limit: int | None = None,
        lookup_lines: bool = True,
        capture_locals: bool = False,
    ) -> StackSummary:
        if capture_locals:
            raise no_frames("capture_locals")
        return cls(
            FrameSummary(frame.f_code.co_filename, lineno, frame.f_code.co_name)
            for frame, lineno in _limited(list(frame_gen), limit)
        )

    @classmethod
    def _from_traceback(cls, tb: Any, limit: int | None) -> StackSummary:
        entries = []
        while tb is not None:
            entries.append(tb)
            tb = tb.tb_next
        stack = cls()
        for entry in _limited(entries, limit):
            code = entry.tb_frame.f_code
            summary = FrameSummary(code.co_filename, entry.tb_lineno, code.co_name)
            summary._traceback = entry
            stack.append(summary)
        return stack

    @classmethod
    def from_list(cls, a_list: Iterable[Any]) -> StackSummary:
        return cls(
            each if isinstance(each, FrameSummary) else FrameSummary(*each[:3], line=each[3])
            for each in a_list
        )

    def format_frame_summary(self, frame_summary: FrameSummary, **kwargs: object) -> str | None:
        entry = frame_summary
        filename = "<stdin>" if entry.filename.startswith("<stdin-") else entry.filename
        lines = entry._source()
        rows: list[Any] = []
        if lines and any(line.strip() for line in lines):
            start, end = entry._columns
            if start is None or end is None:
                rows.append(entry.line)
            else:
                rows += _marked(lines, start, end, entry._anchor, entry._marks)
        if entry.locals:
            rows += [f"{name} = {value}" for name, value in sorted(entry.locals.items())]
        heading = f'  File "{filename}", line {entry.lineno}, in {entry.name}\n'
        return heading + "".join([f"    {row}\n" for row in rows])

    def format(self, **kwargs: object) -> list[str]:
        result: list[str] = []
        previous = None
        run = 0
        for entry in self:
            place = entry.filename, entry.lineno, entry.name
            if place == previous and run >= _REPEATS_SHOWN:
                run += 1
                continue
            text = self.format_frame_summary(entry)
            if text is None:
                continue
            if place != previous:
                result += _repeated(run)
                previous = place
                run = 0
            run += 1
            result.append(text)
        return result + _repeated(run)
