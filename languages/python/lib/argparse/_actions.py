"""What happens when an argument is met, and where the results go."""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

SUPPRESS = "==SUPPRESS=="
OPTIONAL = "?"
ZERO_OR_MORE = "*"
ONE_OR_MORE = "+"
PARSER = "A..."
REMAINDER = "..."
# The attribute in which a subparser hands back what it did not recognise.
LEFTOVERS = "_unrecognized_args"


def describe(holder: Any, names: Any) -> str:
    shown = [f"{name}={getattr(holder, name)!r}" for name in names if name.isidentifier()]
    odd = {name: getattr(holder, name) for name in names if not name.isidentifier()}
    if odd:
        shown.append(f"**{odd!r}")
    return f"{type(holder).__name__}({', '.join(shown)})"


def display_name(action: Any) -> str | None:
    if action.option_strings:
        return "/".join(action.option_strings)
    metavar = action.metavar
    if isinstance(metavar, tuple):
        if len(metavar) == 2 and action.nargs in (ZERO_OR_MORE, ONE_OR_MORE):
            return f"{metavar[0]}[, {metavar[1]}]"
        return ", ".join(metavar)
    for name in metavar, action.dest:
        if name not in (None, SUPPRESS):
            return name
    return "{" + ",".join(map(str, action.choices)) + "}" if action.choices else None


class Namespace:
    """Holds the results as attributes."""

    def __init__(self, **kwargs: Any) -> None:
        for name, value in kwargs.items():
            setattr(self, name, value)

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, Namespace) else NotImplemented

    def __contains__(self, key: str) -> bool:
        return key in vars(self)

    def __repr__(self) -> str:
        return describe(self, vars(self))


class ArgumentError(Exception):
    """An argument was declared or used wrongly."""

    def __init__(self, argument: Any, message: str) -> None:
        self.argument_name = None if argument is None else display_name(argument)
        self.message = message

    def __str__(self) -> str:
        if self.argument_name is None:
            return self.message
        return f"argument {self.argument_name}: {self.message}"


class ArgumentTypeError(Exception):
    """A type function refuses its text."""


class FileType:
    """A type that opens the named file; "-" is standard input or output."""

    def __init__(
        self,
        mode: str = "r",
        bufsize: int = -1,
        encoding: str | None = None,
        errors: str | None = None,
    ) -> None:
        self._mode = mode
        self._bufsize = bufsize
        self._encoding = encoding
        self._errors = errors

    def __call__(self, string: str) -> Any:
        if string == "-":
            stream = sys.stdin if "r" in self._mode else sys.stdout
            return stream.buffer if "b" in self._mode else stream
        try:
            return open(string, self._mode, self._bufsize, self._encoding, self._errors)
        except OSError as error:
            raise ArgumentTypeError(f"can't open '{string}': {error}") from None

    def __repr__(self) -> str:
        shown = [repr(value) for value in (self._mode, self._bufsize) if value != -1]
        for name, value in ("encoding", self._encoding), ("errors", self._errors):
            if value is not None:
                shown.append(f"{name}={value!r}")
        return f"{type(self).__name__}({', '.join(shown)})"


class Action:
    """One declared argument. The parser calls it with the values that it finds."""

    def __init__(
        self,
        option_strings: list[str],
        dest: str,
        nargs: Any = None,
        const: Any = None,
        default: Any = None,
        type: Any = None,
        choices: Any = None,
        required: bool = False,
        help: str | None = None,
        metavar: Any = None,
        deprecated: bool = False,
    ) -> None:
        self.option_strings = option_strings
        self.dest = dest
        self.nargs = nargs
        self.const = const
        self.default = default
        self.type = type
        self.choices = choices
        self.required = required
        self.help = help
        self.metavar = metavar
        self.deprecated = deprecated

    def __repr__(self) -> str:
        names = "option_strings dest nargs const default type choices required help metavar"
        return describe(self, [*names.split(), "deprecated"])

    def format_usage(self) -> str:
        return self.option_strings[0]

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        raise NotImplementedError(".__call__() not defined")


def _only(action: Action, options: dict[str, Any], allowed: str) -> None:
    for name in options:
        if name not in allowed.split():
            raise TypeError(
                f"{type(action).__name__}.__init__() got an unexpected keyword argument {name!r}"
            )


def _check_values(action: Action, advice: str) -> None:
    if action.nargs == 0:
        raise ValueError(f"nargs for {advice} may be more appropriate")
    if action.const is not None and action.nargs != OPTIONAL:
        raise ValueError("nargs must be '?' to supply const")


def _list_so_far(namespace: Any, dest: str) -> Any:
    # A copy, since it may be the default.
    items = getattr(namespace, dest, None)
    if items is None or type(items) is list:
        return list(items or ())
    from copy import copy

    return copy(items)


class _StoreAction(Action):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _check_values(
            self,
            "store actions must be != 0; if you have nothing to store, "
            "actions such as store true or store const",
        )

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, values)


class _AppendAction(Action):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        _check_values(
            self,
            "append actions must be != 0; if arg strings are not supplying the value to append, "
            "the append const action",
        )

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        items = _list_so_far(namespace, self.dest)
        items.append(values)
        setattr(namespace, self.dest, items)


class _ExtendAction(_AppendAction):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        items = _list_so_far(namespace, self.dest)
        items.extend(values)
        setattr(namespace, self.dest, items)


class _StoreConstAction(Action):
    def __init__(self, option_strings: list[str], dest: str, **options: Any) -> None:
        _only(self, options, "const default required help metavar deprecated")
        super().__init__(option_strings, dest, 0, **options)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, self.const)


class _StoreTrueAction(_StoreConstAction):
    def __init__(
        self, option_strings: list[str], dest: str, default: Any = False, **options: Any
    ) -> None:
        _only(self, options, "required help deprecated")
        super().__init__(option_strings, dest, const=True, default=default, **options)


class _StoreFalseAction(_StoreConstAction):
    def __init__(
        self, option_strings: list[str], dest: str, default: Any = True, **options: Any
    ) -> None:
        _only(self, options, "required help deprecated")
        super().__init__(option_strings, dest, const=False, default=default, **options)


class _AppendConstAction(_StoreConstAction):
    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        items = _list_so_far(namespace, self.dest)
        items.append(self.const)
        setattr(namespace, self.dest, items)


class _CountAction(Action):
    def __init__(self, option_strings: list[str], dest: str, **options: Any) -> None:
        _only(self, options, "default required help deprecated")
        super().__init__(option_strings, dest, 0, **options)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, (getattr(namespace, self.dest, None) or 0) + 1)


class BooleanOptionalAction(Action):
    """Declares both --name and --no-name."""

    def __init__(self, option_strings: list[str], dest: str, **options: Any) -> None:
        _only(self, options, "default required help deprecated")
        names = []
        self._negative = []
        for name in option_strings:
            names.append(name)
            if len(name) > 2:
                dashes = 2 if name[1] == name[0] else 1
                prefix = name[:dashes] + (f"no{name[0]}" if dashes == 2 else "no")
                if name.startswith(prefix):
                    raise ValueError(f"invalid option name {name!r} for BooleanOptionalAction")
                names.append(prefix + name[dashes:])
                self._negative.append(names[-1])
        super().__init__(names, dest, 0, **options)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        setattr(namespace, self.dest, option_string not in self._negative)

    def format_usage(self) -> str:
        return " | ".join(self.option_strings)


class _HelpAction(Action):
    def __init__(
        self,
        option_strings: list[str],
        dest: str = SUPPRESS,
        default: Any = SUPPRESS,
        **options: Any,
    ) -> None:
        _only(self, options, "help deprecated")
        super().__init__(option_strings, dest, 0, default=default, **options)

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        parser.print_help()
        parser.exit()


class _VersionAction(Action):
    def __init__(
        self,
        option_strings: list[str],
        version: str | None = None,
        dest: str = SUPPRESS,
        default: Any = SUPPRESS,
        help: str | None = None,
        deprecated: bool = False,
    ) -> None:
        if help is None:
            help = "show program's version number and exit"
        super().__init__(option_strings, dest, 0, default=default, help=help, deprecated=deprecated)
        self.version = version

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        formatter = parser._get_formatter()
        formatter.add_text(parser.version if self.version is None else self.version)
        parser._print_message(formatter.format_help(), sys.stdout)
        parser.exit()


class _SubParsersAction(Action):
    def __init__(
        self,
        option_strings: list[str],
        prog: str,
        parser_class: Any,
        dest: str = SUPPRESS,
        **options: Any,
    ) -> None:
        _only(self, options, "required help metavar")
        self._name_parser_map: dict[str, Any] = {}
        super().__init__(option_strings, dest, PARSER, choices=self._name_parser_map, **options)
        self._prog_prefix = prog
        self._parser_class = parser_class
        self._choices_actions: list[Action] = []
        self._deprecated: set[str] = set()

    def add_parser(self, name: str, *, deprecated: bool = False, **kwargs: Any) -> Any:
        """Declares a command, and returns its parser."""
        aliases = kwargs.pop("aliases", ())
        if name in self.choices:
            raise ValueError(f"conflicting subparser: {name}")
        for alias in aliases:
            if alias in self.choices:
                raise ValueError(f"conflicting subparser alias: {alias}")
        if kwargs.get("prog") is None:
            kwargs["prog"] = f"{self._prog_prefix} {name}"
        if "help" in kwargs:
            label = f"{name} ({', '.join(aliases)})" if aliases else name
            self._choices_actions.append(Action([], name, help=kwargs.pop("help"), metavar=label))
        parser = self._parser_class(**kwargs)
        for each in name, *aliases:
            self.choices[each] = parser
            if deprecated:
                self._deprecated.add(each)
        return parser

    def _get_subactions(self) -> list[Action]:
        return self._choices_actions

    def __call__(self, parser: Any, namespace: Any, values: Any, option_string: Any = None) -> None:
        name, *rest = values
        if self.dest != SUPPRESS:
            setattr(namespace, self.dest, name)
        if name in self._deprecated:
            parser._warning(f"command '{name}' is deprecated")
        results, leftovers = self.choices[name].parse_known_args(rest, None)
        for key, value in vars(results).items():
            setattr(namespace, key, value)
        if leftovers:
            setattr(namespace, LEFTOVERS, getattr(namespace, LEFTOVERS, []) + leftovers)


NAMED_ACTIONS = {
    None: _StoreAction,
    "store": _StoreAction,
    "store_const": _StoreConstAction,
    "store_true": _StoreTrueAction,
    "store_false": _StoreFalseAction,
    "append": _AppendAction,
    "append_const": _AppendConstAction,
    "extend": _ExtendAction,
    "count": _CountAction,
    "help": _HelpAction,
    "version": _VersionAction,
    "parsers": _SubParsersAction,
}
