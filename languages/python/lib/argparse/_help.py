"""Lays out usage and help."""

from ._actions import ONE_OR_MORE, OPTIONAL, PARSER, REMAINDER, SUPPRESS, ZERO_OR_MORE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


def _columns() -> int:
    import os
    import sys

    given = os.environ.get("COLUMNS", "")
    if given.isdecimal() and int(given):
        return int(given)
    try:
        return os.get_terminal_size(sys.stdout.fileno()).columns or 80
    except (AttributeError, OSError, ValueError):
        return 80


def _fill(parts: list[str], first: str, indent: int, width: int) -> list[str]:
    """Puts the parts of a usage on lines; the first line starts with `first`."""
    lines = [first + parts[0]] if parts else []
    for part in parts[1:]:
        if len(lines[-1]) + 1 + len(part) > width:
            lines.append(" " * indent + part)
        else:
            lines[-1] += " " + part
    return lines


class HelpFormatter:
    """Gathers the parts of a help message, then lays them out."""

    # The private methods have the names that programs are used to overriding.

    def __init__(
        self,
        prog: str,
        indent_increment: int = 2,
        max_help_position: int = 24,
        width: int | None = None,
    ) -> None:
        self._prog = prog
        self._indent_increment = indent_increment
        self._width = _columns() - 2 if width is None else width
        self._max_help_position = min(
            max_help_position, max(self._width - 20, 2 * indent_increment)
        )
        self._current_indent = 0
        self._action_max_length = 0
        # Nothing is laid out until the widest argument is known.
        self._open: list[tuple[str | None, list[Callable[[], str]]]] = [(None, [])]

    def _indent(self) -> None:
        self._current_indent += self._indent_increment

    def _dedent(self) -> None:
        self._current_indent -= self._indent_increment

    def _later(self, render: Callable[[], str]) -> None:
        self._open[-1][1].append(render)

    def start_section(self, heading: str | None) -> None:
        self._indent()
        self._open.append((heading, []))

    def end_section(self) -> None:
        self._dedent()
        heading, parts = self._open.pop()

        def render() -> str:
            self._indent()
            body = "".join([part() for part in parts])
            self._dedent()
            title = (
                "" if heading in (None, SUPPRESS) else f"{' ' * self._current_indent}{heading}:\n"
            )
            return f"\n{title}{body}\n" if body else ""

        self._later(render)

    def add_text(self, text: str | None) -> None:
        if text is not None and text != SUPPRESS:
            self._later(lambda: self._format_text(text))

    def add_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None = None) -> None:
        if usage != SUPPRESS:
            self._later(lambda: self._format_usage(usage, actions, groups, prefix))

    def add_argument(self, action: Any) -> None:
        if action.help == SUPPRESS:
            return
        lengths = [len(self._format_action_invocation(action))]
        for inner in self._subactions(action):
            lengths.append(len(self._format_action_invocation(inner)) + self._indent_increment)
        self._action_max_length = max(self._action_max_length, max(lengths) + self._current_indent)
        self._later(lambda: self._format_action(action))

    def add_arguments(self, actions: Iterable[Any]) -> None:
        for action in actions:
            self.add_argument(action)

    def format_help(self) -> str:
        text = "".join([part() for part in self._open[0][1]])
        while "\n\n\n" in text:
            text = text.replace("\n\n\n", "\n\n")
        return text.strip("\n") + "\n" if text else ""

    def _subactions(self, action: Any) -> list[Any]:
        return action._get_subactions() if hasattr(action, "_get_subactions") else []

    def _format_usage(self, usage: Any, actions: Any, groups: Any, prefix: str | None) -> str:
        if prefix is None:
            prefix = "usage: "
        if usage is not None:
            return f"{prefix}{usage % {'prog': self._prog}}\n\n"
        options, positionals = self._usage_parts(actions, groups)
        head = prefix + self._prog
        line = " ".join([head, *options, *positionals])
        width = self._width - self._current_indent
        if len(line) <= width:
            return line + "\n\n"
        if len(head) <= 0.75 * width:
            indent = len(head) + 1
            lines = _fill([self._prog, *(options or positionals)], prefix, indent, width)
            if options:
                lines += _fill(positionals, " " * indent, indent, width)
        else:
            indent = len(prefix)
            lines = _fill(options + positionals, " " * indent, indent, width)
            if len(lines) > 1:
                lines = _fill(options, " " * indent, indent, width)
                lines += _fill(positionals, " " * indent, indent, width)
            lines.insert(0, head)
        return "\n".join(lines) + "\n\n"

    def _usage_parts(self, actions: Any, groups: Any) -> tuple[list[str], list[str]]:
        shown = [action for action in actions if action.help != SUPPRESS]
        group_of = {action: group for group in groups for action in group._group_actions}
        options: list[str] = []
        positionals: list[str] = []
        done = set()
        # A group goes where its positional is, or else where its first option is.
        for action in sorted(shown, key=lambda action: bool(action.option_strings)):
            if action in done:
                continue
            group = group_of.get(action)
            members = [action]
            if group is not None:
                others = [each for each in group._group_actions if each.option_strings]
                others = [each for each in others if each in shown and each not in done]
                members = others if action.option_strings else [*others, action]
            done.update(members)
            parts = [self._usage_of(member) for member in members]
            required = action.required if group is None else group.required
            if action.option_strings or len(members) > 1:
                if not action.option_strings and parts[-1][:1] + parts[-1][-1:] == "[]":
                    parts[-1] = parts[-1][1:-1]
                opening, closing = "[]" if not required else "()" if len(parts) > 1 else ("", "")
                parts = [part + " |" for part in parts[:-1]] + [parts[-1] + closing]
                parts[0] = opening + parts[0]
            (options if action.option_strings else positionals).extend(filter(None, parts))
        return options, positionals

    def _usage_of(self, action: Any) -> str:
        if not action.option_strings:
            return self._format_args(action, self._get_default_metavar_for_positional(action))
        if action.nargs == 0:
            return action.format_usage()
        values = self._format_args(action, self._get_default_metavar_for_optional(action))
        return f"{action.option_strings[0]} {values}"

    def _format_text(self, text: str) -> str:
        if "%(prog)" in text:
            text %= {"prog": self._prog}
        width = max(self._width - self._current_indent, 11)
        return self._fill_text(text, width, " " * self._current_indent) + "\n\n"

    def _format_action(self, action: Any) -> str:
        column = min(self._action_max_length + 2, self._max_help_position)
        head = " " * self._current_indent + self._format_action_invocation(action)
        lines = []
        if action.help and action.help.strip():
            lines = self._split_lines(self._expand_help(action), max(self._width - column, 11))
        if lines and len(head) + 2 <= column:
            head, lines = head.ljust(column) + lines[0], lines[1:]
        text = head + "\n" + "".join([f"{' ' * column}{line}\n" for line in lines])
        self._indent()
        for inner in self._subactions(action):
            text += self._format_action(inner)
        self._dedent()
        return text

    def _format_action_invocation(self, action: Any) -> str:
        if not action.option_strings:
            default = self._get_default_metavar_for_positional(action)
            return " ".join(self._metavar_formatter(action, default)(1))
        flags = ", ".join(action.option_strings)
        if action.nargs == 0:
            return flags
        return (
            f"{flags} {self._format_args(action, self._get_default_metavar_for_optional(action))}"
        )

    def _metavar_formatter(self, action: Any, default_metavar: str) -> Any:
        name = action.metavar
        if name is None and action.choices is not None:
            name = "{" + ",".join(map(str, action.choices)) + "}"
        elif name is None:
            name = default_metavar
        return lambda count: name if isinstance(name, tuple) else (name,) * count

    def _format_args(self, action: Any, default_metavar: str) -> str:
        names = self._metavar_formatter(action, default_metavar)
        nargs = action.nargs
        if nargs in (REMAINDER, SUPPRESS):
            return "..." if nargs == REMAINDER else ""
        if isinstance(nargs, int):
            shape = " ".join(["%s"] * nargs)
        elif nargs == ZERO_OR_MORE:
            shape = "[%s [%s ...]]" if len(names(1)) == 2 else "[%s ...]"
        elif nargs in (None, OPTIONAL, ONE_OR_MORE, PARSER):
            shape = {None: "%s", OPTIONAL: "[%s]", ONE_OR_MORE: "%s [%s ...]", PARSER: "%s ..."}[
                nargs
            ]
        else:
            raise ValueError("invalid nargs value")
        return shape % names(shape.count("%"))

    def _expand_help(self, action: Any) -> str:
        text = self._get_help_string(action)
        if "%" not in text:
            return text
        values = {"prog": self._prog}
        for name, value in vars(action).items():
            if value is not SUPPRESS:
                values[name] = getattr(value, "__name__", value)
        if action.choices is not None:
            values["choices"] = ", ".join(map(str, action.choices))
        return text % values

    def _split_lines(self, text: str, width: int) -> list[str]:
        from ._wrap import wrap

        return wrap(text, width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        from ._wrap import wrap

        return "\n".join([indent + line for line in wrap(text, width - len(indent))])

    def _get_help_string(self, action: Any) -> str:
        return action.help

    def _get_default_metavar_for_optional(self, action: Any) -> str:
        return action.dest.upper()

    def _get_default_metavar_for_positional(self, action: Any) -> str:
        return action.dest


class RawDescriptionHelpFormatter(HelpFormatter):
    """Keeps the lines of the description and the epilog."""

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return "".join([indent + line for line in text.splitlines(keepends=True)])


class RawTextHelpFormatter(RawDescriptionHelpFormatter):
    """Keeps the lines of all help text."""

    def _split_lines(self, text: str, width: int) -> list[str]:
        return text.splitlines()


class ArgumentDefaultsHelpFormatter(HelpFormatter):
    """Adds the default to the help of each argument."""

    def _get_help_string(self, action: Any) -> str:
        text = action.help or ""
        if "%(default)" in text or action.default is SUPPRESS or action.required:
            return text
        if action.option_strings or action.nargs in (OPTIONAL, ZERO_OR_MORE):
            return text + " (default: %(default)s)"
        return text


class MetavarTypeHelpFormatter(HelpFormatter):
    """Names each value by its type."""

    def _get_default_metavar_for_optional(self, action: Any) -> str:
        return action.type.__name__

    def _get_default_metavar_for_positional(self, action: Any) -> str:
        return action.type.__name__
