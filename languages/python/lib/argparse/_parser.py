"""The parser that programs use."""

import sys

from ._actions import (
    LEFTOVERS,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ArgumentError,
    ArgumentTypeError,
    Namespace,
    describe,
)
from ._groups import _ActionsContainer
from ._help import HelpFormatter
from ._scan import Scan

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any, NoReturn

    Words = Iterable[str] | None


def _program_name() -> str:
    spec = getattr(sys.modules.get("__main__"), "__spec__", None)
    if spec is None or spec.name == "__main__":
        return sys.argv[0].rpartition("/")[2]
    return f"{sys.executable.rpartition('/')[2]} -m {spec.name.removesuffix('.__main__')}"


class ArgumentParser(_ActionsContainer):
    """Turns a command line into an object. Its help is never coloured."""

    def __init__(
        self,
        prog: str | None = None,
        usage: str | None = None,
        description: str | None = None,
        epilog: str | None = None,
        parents: Iterable[ArgumentParser] = (),
        formatter_class: Any = HelpFormatter,
        prefix_chars: str = "-",
        fromfile_prefix_chars: str | None = None,
        argument_default: Any = None,
        conflict_handler: str = "error",
        add_help: bool = True,
        allow_abbrev: bool = True,
        exit_on_error: bool = True,
        *,
        suggest_on_error: bool = True,
        color: bool = True,
    ) -> None:
        super().__init__(description, prefix_chars, argument_default, conflict_handler)
        self.prog = _program_name() if prog is None else prog
        self.usage = usage
        self.epilog = epilog
        self.formatter_class = formatter_class
        self.fromfile_prefix_chars = fromfile_prefix_chars
        self.add_help = add_help
        self.allow_abbrev = allow_abbrev
        self.exit_on_error = exit_on_error
        self.suggest_on_error = suggest_on_error
        self.color = color
        self._positionals = self.add_argument_group("positional arguments")
        self._optionals = self.add_argument_group("options")
        self._subparsers: Any = None
        if add_help:
            dash = "-" if "-" in prefix_chars else prefix_chars[0]
            self.add_argument(
                f"{dash}h",
                f"{dash}{dash}help",
                action="help",
                default=SUPPRESS,
                help="show this help message and exit",
            )
        for parent in parents:
            if not isinstance(parent, ArgumentParser):
                raise TypeError("parents must be a list of ArgumentParser")
            self._inherit(parent)

    def __repr__(self) -> str:
        names = ["prog", "usage", "description", "formatter_class", "conflict_handler", "add_help"]
        return describe(self, names)

    def _add_action(self, action: Any) -> Any:
        return (self._optionals if action.option_strings else self._positionals)._add_action(action)

    def add_subparsers(self, **kwargs: Any) -> Any:
        """Declares that a command follows; add_parser() on the result declares each."""
        if self._subparsers is not None:
            raise ValueError("cannot have multiple subparser arguments")
        self._subparsers = self._positionals
        if "title" in kwargs or "description" in kwargs:
            title, description = kwargs.pop("title", "subcommands"), kwargs.pop("description", None)
            self._subparsers = self.add_argument_group(title, description)
        if kwargs.get("prog") is None:
            formatter = self._get_formatter()
            before = [each for each in self._actions if each.required or not each.option_strings]
            formatter.add_usage(None, before, self._mutually_exclusive_groups, "")
            kwargs["prog"] = formatter.format_help().strip()
        kwargs.setdefault("parser_class", type(self))
        kind = kwargs.pop("action", "parsers")
        action = self._registries["action"].get(kind, kind)(option_strings=[], **kwargs)
        return self._subparsers._add_action(action)

    def parse_args(self, args: Words = None, namespace: Any = None) -> Any:
        """Parses all of a command line."""
        return self._complete(*self.parse_known_args(args, namespace))

    def parse_known_args(self, args: Words = None, namespace: Any = None) -> tuple[Any, list[str]]:
        """Parses what it can, and also returns the other words."""
        return self._parse(args, namespace, False)

    def parse_intermixed_args(self, args: Words = None, namespace: Any = None) -> Any:
        """Like parse_args, but options may come among the values of a positional."""
        return self._complete(*self.parse_known_intermixed_args(args, namespace))

    def parse_known_intermixed_args(
        self, args: Words = None, namespace: Any = None
    ) -> tuple[Any, list[str]]:
        for action in self._actions:
            if not action.option_strings and action.nargs in (PARSER, REMAINDER):
                raise TypeError(f"parse_intermixed_args: positional arg with nargs={action.nargs}")
        return self._parse(args, namespace, True)

    def _complete(self, namespace: Any, leftovers: list[str]) -> Any:
        if leftovers:
            message = f"unrecognized arguments: {' '.join(leftovers)}"
            if not self.exit_on_error:
                raise ArgumentError(None, message)
            self.error(message)
        return namespace

    def _parse(self, args: Words, namespace: Any, intermixed: bool) -> tuple[Any, list[str]]:
        if namespace is None:
            namespace = Namespace()
        defaults = [(action.dest, action.default) for action in self._actions]
        for dest, default in *defaults, *self._defaults.items():
            if dest is not SUPPRESS and default is not SUPPRESS and not hasattr(namespace, dest):
                setattr(namespace, dest, default)
        try:
            words = self._expand_files(sys.argv[1:] if args is None else args)
            leftovers = Scan(self, words, namespace).run(intermixed)
        except ArgumentError as error:
            if not self.exit_on_error:
                raise
            self.error(str(error))
            return namespace, []  # A subclass's error() may return.
        if hasattr(namespace, LEFTOVERS):
            leftovers += getattr(namespace, LEFTOVERS)
            delattr(namespace, LEFTOVERS)
        return namespace, leftovers

    def _expand_files(self, words: Iterable[str]) -> list[str]:
        if not self.fromfile_prefix_chars:
            return list(words)
        expanded = []
        for word in words:
            if not word or word[0] not in self.fromfile_prefix_chars:
                expanded.append(word)
                continue
            try:
                with open(word[1:], encoding="utf-8") as file:
                    lines = file.read().splitlines()
            except OSError as error:
                raise ArgumentError(None, str(error)) from None
            for line in lines:
                expanded += self._expand_files(self.convert_arg_line_to_args(line))
        return expanded

    def convert_arg_line_to_args(self, arg_line: str) -> list[str]:
        """Splits one line of a file of arguments into words."""
        return [arg_line]

    def _get_value(self, action: Any, text: str) -> Any:
        convert = self._registries["type"].get(action.type, action.type)
        try:
            return text if convert is None else convert(text)
        except ArgumentTypeError as error:
            raise ArgumentError(action, str(error)) from None
        except (TypeError, ValueError):
            name = getattr(action.type, "__name__", repr(action.type))
            raise ArgumentError(action, f"invalid {name} value: {text!r}") from None

    def _check_value(self, action: Any, value: Any) -> None:
        choices = list(action.choices) if isinstance(action.choices, str) else action.choices
        if choices is None or value in choices:
            return
        hint = ""
        if self.suggest_on_error and all(isinstance(each, str) for each in (value, *choices)):
            from ._wrap import closest

            meant = closest(value, list(choices))
            hint = "" if meant is None else f", maybe you meant {meant!r}?"
        listed = ", ".join([repr(str(choice)) for choice in choices])
        raise ArgumentError(action, f"invalid choice: {str(value)!r}{hint} (choose from {listed})")

    def _get_formatter(self) -> Any:
        return self.formatter_class(prog=self.prog)

    def format_usage(self) -> str:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        return formatter.format_help()

    def format_help(self) -> str:
        formatter = self._get_formatter()
        formatter.add_usage(self.usage, self._actions, self._mutually_exclusive_groups)
        formatter.add_text(self.description)
        for group in self._action_groups:
            formatter.start_section(group.title)
            formatter.add_text(group.description)
            formatter.add_arguments(group._group_actions)
            formatter.end_section()
        formatter.add_text(self.epilog)
        return formatter.format_help()

    def print_usage(self, file: Any = None) -> None:
        self._print_message(self.format_usage(), sys.stdout if file is None else file)

    def print_help(self, file: Any = None) -> None:
        self._print_message(self.format_help(), sys.stdout if file is None else file)

    def _print_message(self, message: str | None, file: Any = None) -> None:
        if message:
            (sys.stderr if file is None else file).write(message)

    def _warning(self, message: str) -> None:
        self._print_message(f"{self.prog}: warning: {message}\n", sys.stderr)

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        self._print_message(message, sys.stderr)
        sys.exit(status)

    def error(self, message: str) -> NoReturn:
        """Prints the usage and a message to standard error, and exits with status 2."""
        self.print_usage(sys.stderr)
        self.exit(2, f"{self.prog}: error: {message}\n")
