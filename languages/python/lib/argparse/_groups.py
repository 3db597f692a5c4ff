"""Declares arguments, in a parser or in one of its groups."""

from ._actions import (
    NAMED_ACTIONS,
    OPTIONAL,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    ArgumentError,
    FileType,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def is_negative_number(text: str) -> bool:
    return text[:1] == "-" and text[1:].removeprefix(".")[:1].isdecimal()


class _ActionsContainer:
    def __init__(
        self,
        description: str | None,
        prefix_chars: str,
        argument_default: Any,
        conflict_handler: str,
    ) -> None:
        if conflict_handler not in ("error", "resolve"):
            raise ValueError(f"invalid conflict_resolution value: {conflict_handler!r}")
        self.description = description
        self.prefix_chars = prefix_chars
        self.argument_default = argument_default
        self.conflict_handler = conflict_handler
        # A group shares all of these with its parser.
        self._root: Any = self
        self._registries: dict[str, dict[Any, Any]] = {"action": dict(NAMED_ACTIONS), "type": {}}
        self._actions: list[Any] = []
        self._option_string_actions: dict[str, Any] = {}
        self._defaults: dict[str, Any] = {}
        self._action_groups: list[_ArgumentGroup] = []
        self._mutually_exclusive_groups: list[_MutuallyExclusiveGroup] = []

    def register(self, registry_name: str, value: Any, object: Any) -> None:
        """Gives a name to an action class or a type function."""
        self._registries.setdefault(registry_name, {})[value] = object

    def set_defaults(self, **kwargs: Any) -> None:
        self._defaults.update(kwargs)
        for action in self._actions:
            if action.dest in kwargs:
                action.default = kwargs[action.dest]

    def get_default(self, dest: str) -> Any:
        for action in self._actions:
            if action.dest == dest and action.default is not None:
                return action.default
        return self._defaults.get(dest)

    def add_argument(self, *args: str, **kwargs: Any) -> Any:
        """Declares a positional argument by its name, or an option by its flags."""
        if not args or (len(args) == 1 and args[0][0] not in self.prefix_chars):
            self._name_positional(args, kwargs)
        else:
            self._name_option(args, kwargs)
        if "default" not in kwargs:
            if kwargs["dest"] in self._defaults:
                kwargs["default"] = self._defaults[kwargs["dest"]]
            elif self.argument_default is not None:
                kwargs["default"] = self.argument_default
        kind = kwargs.pop("action", None)
        action_class = self._registries["action"].get(kind, kind)
        if not callable(action_class):
            raise ValueError(f"unknown action {kind!r}")  # noqa: TRY004
        action = action_class(**kwargs)
        if action.nargs == 0 and not action.option_strings:
            raise ValueError(f"action {kind!r} is not valid for positional arguments")
        convert = self._registries["type"].get(action.type, action.type)
        if convert is not None and not callable(convert):
            raise TypeError(f"{convert!r} is not callable")
        if convert is FileType:
            raise TypeError(
                f"{convert!r} is a FileType class object, instance of it must be passed"
            )
        self._check_display(action)
        return self._add_action(action)

    def _name_positional(self, names: tuple[str, ...], options: dict[str, Any]) -> None:
        if names:
            if "dest" in options:
                raise TypeError(
                    "dest supplied twice for positional argument, did you mean metavar?"
                )
            options["dest"] = names[0]
        elif "dest" not in options:
            raise TypeError("add_argument() needs a name or flags")
        if "required" in options:
            raise TypeError("'required' is an invalid argument for positionals")
        if options.get("nargs") == 0:
            raise ValueError("nargs for positionals must be != 0")
        if options.get("nargs") not in (OPTIONAL, ZERO_OR_MORE, REMAINDER, SUPPRESS):
            options["required"] = True
        options["option_strings"] = []

    def _name_option(self, flags: tuple[str, ...], options: dict[str, Any]) -> None:
        prefixes = self.prefix_chars
        for flag in flags:
            if flag[0] not in prefixes:
                raise ValueError(
                    f"invalid option string {flag!r}: must start with a character {prefixes!r}"
                )
        if options.get("dest") is None:
            # The first --long flag names it, else the first -long one, else the first.
            flag = max(flags, key=lambda flag: len(flag) > 2 and 1 + (flag[1] in prefixes))
            options["dest"] = flag.lstrip(prefixes).replace("-", "_")
            if not options["dest"]:
                raise TypeError(f"dest= is required for options like {flag!r}")
        options["option_strings"] = list(flags)

    def _check_display(self, action: Any) -> None:
        formatter = self._root._get_formatter()
        try:
            formatter._format_args(action, "")
        except TypeError:
            raise ValueError("length of metavar tuple does not match nargs") from None
        if action.help and "%" in action.help:
            try:
                formatter._expand_help(action)
            except (KeyError, TypeError, ValueError) as error:
                raise ValueError("badly formed help string") from error

    def _add_action(self, action: Any) -> Any:
        known = self._option_string_actions
        taken = [flag for flag in action.option_strings if flag in known]
        if taken and self.conflict_handler == "error":
            plural = "s" if len(taken) > 1 else ""
            raise ArgumentError(action, f"conflicting option string{plural}: {', '.join(taken)}")
        for flag in taken:
            older = known.pop(flag)
            older.option_strings.remove(flag)
            if not older.option_strings:
                self._actions.remove(older)
                for group in self._action_groups + self._mutually_exclusive_groups:
                    if older in group._group_actions:
                        group._group_actions.remove(older)
        self._actions.append(action)
        for flag in action.option_strings:
            known[flag] = action
        return action

    def add_argument_group(self, *args: Any, **kwargs: Any) -> _ArgumentGroup:
        """Starts a section of the help."""
        if self is not self._root:
            raise ValueError("argument groups cannot be nested")
        self._action_groups.append(_ArgumentGroup(self, *args, **kwargs))
        return self._action_groups[-1]

    def add_mutually_exclusive_group(self, *, required: bool = False) -> _MutuallyExclusiveGroup:
        """Starts a group of which at most one may be given."""
        if isinstance(self, _MutuallyExclusiveGroup):
            raise ValueError("mutually exclusive groups cannot be nested")  # noqa: TRY004
        self._mutually_exclusive_groups.append(_MutuallyExclusiveGroup(self, required))
        return self._mutually_exclusive_groups[-1]

    def _inherit(self, parent: _ActionsContainer) -> None:
        sections: dict[Any, Any] = {group.title: group for group in self._action_groups}
        homes: dict[Any, Any] = {}
        for group in parent._action_groups:
            if group.title not in sections:
                sections[group.title] = self.add_argument_group(
                    group.title, group.description, conflict_handler=group.conflict_handler
                )
            homes.update(dict.fromkeys(group._group_actions, sections[group.title]))
        for exclusive in parent._mutually_exclusive_groups:
            outer = exclusive._container
            holder = self if outer is parent else sections[outer.title]
            mine = holder.add_mutually_exclusive_group(required=exclusive.required)
            homes.update(dict.fromkeys(exclusive._group_actions, mine))
        for action in parent._actions:
            homes.get(action, self)._add_action(action)
        self._defaults.update(parent._defaults)


class _ArgumentGroup(_ActionsContainer):
    def __init__(
        self,
        container: _ActionsContainer,
        title: str | None = None,
        description: str | None = None,
        **options: Any,
    ) -> None:
        for name in "prefix_chars", "argument_default", "conflict_handler":
            options.setdefault(name, getattr(container, name))
        super().__init__(description, **options)
        self.title = title
        self._group_actions: list[Any] = []
        self._root = container._root
        self._registries = container._registries
        self._actions = container._actions
        self._option_string_actions = container._option_string_actions
        self._defaults = container._defaults
        self._action_groups = container._action_groups
        self._mutually_exclusive_groups = container._mutually_exclusive_groups

    def _add_action(self, action: Any) -> Any:
        self._group_actions.append(super()._add_action(action))
        return action


class _MutuallyExclusiveGroup(_ArgumentGroup):
    def __init__(self, container: Any, required: bool = False) -> None:
        super().__init__(container)
        self.required = required
        self._container = container

    def _add_action(self, action: Any) -> Any:
        if action.required:
            raise ValueError("mutually exclusive arguments must be optional")
        self._group_actions.append(self._container._add_action(action))
        return action
