"""Matches the words of one command line with a parser's arguments."""

from ._actions import (
    ONE_OR_MORE,
    OPTIONAL,
    PARSER,
    REMAINDER,
    SUPPRESS,
    ZERO_OR_MORE,
    ArgumentError,
    display_name,
)
from ._groups import is_negative_number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    # An action or None, its flag, what separates an attached value or None, and that value.
    Reading = tuple[Any, str, Any, Any]

# The kinds of word.
VALUE, FLAG, DASHES = "v", "f", "-"
_EXPECTED = {
    None: "one argument",
    OPTIONAL: "at most one argument",
    ONE_OR_MORE: "at least one argument",
}


def _limits(nargs: Any, most: int) -> tuple[int, int]:
    if nargs is None:
        return 1, 1
    if isinstance(nargs, int):
        return nargs, nargs
    if nargs == SUPPRESS:
        return 0, 0
    return int(nargs in (ONE_OR_MORE, PARSER)), 1 if nargs == OPTIONAL else most


def _positional_ends(nargs: Any, kinds: str, start: int) -> list[int]:
    """Lists where a positional argument that starts at a word could end, furthest first."""
    if nargs == REMAINDER:
        return list(range(len(kinds), start - 1, -1))
    if nargs == PARSER:
        start += kinds.startswith(DASHES, start)
        return list(range(len(kinds), start, -1)) if kinds.startswith(VALUE, start) else []
    least, most = _limits(nargs, len(kinds))
    ends = [] if least else [start]
    taken = 0
    for at in range(start, len(kinds)):
        taken += kinds[at] == VALUE
        if kinds[at] == FLAG or taken > most:
            break
        if taken >= least:
            ends.append(at + 1)
    return ends[::-1]


def _share(actions: list[Any], kinds: str, start: int) -> list[int] | None:
    """Shares words among all the actions, the earlier taking the most; gives where each ends."""
    failed = set()

    def place(index: int, at: int) -> list[int] | None:
        if index == len(actions):
            return []
        if (index, at) not in failed:
            for end in _positional_ends(actions[index].nargs, kinds, at):
                rest = place(index + 1, end)
                if rest is not None:
                    return [end, *rest]
            failed.add((index, at))
        return None

    return place(0, start)


class Scan:
    """The state of one parse."""

    def __init__(self, parser: Any, words: list[str], namespace: Any) -> None:
        self.parser = parser
        self.flags: dict[str, Any] = parser._option_string_actions
        self.namespace = namespace
        self.words = words
        self.waiting = [action for action in parser._actions if not action.option_strings]
        self.seen: set[Any] = set()
        self.given: set[Any] = set()
        self.warned: set[str] = set()
        self.extras: list[int] = []
        self.readings: dict[int, list[Reading]] = {}
        end = words.index("--") if "--" in words else len(words)
        for at in range(end):
            readings = self.read(words[at])
            if readings:
                self.readings[at] = readings
        kinds = [FLAG if at in self.readings else VALUE for at in range(len(words))]
        if end < len(words):
            kinds[end] = DASHES
        self.kinds = "".join(kinds)

    def read(self, word: str) -> list[Reading]:
        """Lists the options that a word could be; none if it is a value."""
        prefixes = self.parser.prefix_chars
        if word in self.flags:
            return [(self.flags[word], word, None, None)]
        if len(word) < 2 or word[0] not in prefixes:
            return []
        name, equals, value = word.partition("=")
        attached: tuple[Any, Any] = (equals, value) if equals else (None, None)
        if name in self.flags:
            return [(self.flags[name], name, *attached)]
        readings: list[Reading] = []
        for flag, action in self.flags.items():
            if word[1] not in prefixes and flag == word[:2]:
                readings.append((action, flag, "", word[2:]))
            elif self.parser.allow_abbrev and flag.startswith(name):
                readings.append((action, flag, *attached))
        if readings:
            return readings
        if " " in word or (
            is_negative_number(word) and not any(map(is_negative_number, self.flags))
        ):
            return []
        return [(None, word, None, None)]

    def run(self, intermixed: bool) -> list[str]:
        """Acts on all the words, and gives those that nothing took."""
        at = 0
        while (flag := self.kinds.find(FLAG, at)) >= 0:
            if at < flag and not intermixed:
                end = self.take_positionals(at)
                if end > at:
                    at = end
                    continue
            self.extras += range(at, flag)
            at = self.take_option(flag)
        if intermixed:
            self.extras += range(at, len(self.words))
            loose = [index for index in self.extras if self.kinds[index] != FLAG]
            words = self.words
            self.words = [words[index] for index in loose]
            self.kinds = "".join([self.kinds[index] for index in loose])
            taken = set(loose[: self.take_positionals(0)])
            leftovers = [words[index] for index in self.extras if index not in taken]
        else:
            self.extras += range(self.take_positionals(at), len(self.words))
            leftovers = [self.words[index] for index in self.extras]
        self.finish()
        return leftovers

    def take_positionals(self, start: int) -> int:
        ends: list[int] = []
        for count in range(len(self.waiting), 0, -1):
            ends = _share(self.waiting[:count], self.kinds, start) or []
            if ends:
                break
        # Those that would get nothing wait for the words after the next option.
        if ends and self.kinds.startswith(FLAG, ends[-1]):
            while ends and ends[-1] == (ends[-2] if len(ends) > 1 else start):
                ends.pop()
        for end in ends:
            action = self.waiting.pop(0)
            words = self.words[start:end]
            dashes = self.kinds.find(DASHES, start, end)
            if (
                dashes >= 0
                and action.nargs != REMAINDER
                and (action.nargs != PARSER or dashes == start)
            ):
                del words[dashes - start]
            if words and action.deprecated:
                self.warn("argument", action.dest)
            self.act(action, words, None)
            start = end
        return start

    def take_option(self, at: int) -> int:
        readings = self.readings[at]
        if len(readings) > 1:
            flags = ", ".join([reading[1] for reading in readings])
            raise ArgumentError(None, f"ambiguous option: {self.words[at]} could match {flags}")
        action, flag, separator, value = readings[0]
        if action is None:
            self.extras.append(at)
            return at + 1
        prefixes = self.parser.prefix_chars
        found: list[tuple[Any, list[str], str]] = []
        end = at + 1
        # In -xyz, each flag that takes no value hands the rest on to the next.
        while value is not None and not self.count(action, VALUE, 0):
            if separator or not value or flag[1] in prefixes or value[0] in prefixes:
                raise ArgumentError(action, f"ignored explicit argument {value!r}")
            found.append((action, [], flag))
            flag = flag[0] + value[0]
            if flag not in self.flags:
                self.words[at] = flag[0] + value
                self.extras.append(at)
                break
            action = self.flags[flag]
            separator = "=" if value[1:2] == "=" else ""
            value = value[1 + len(separator) :] if value[1:] else None
        else:
            if value is None:
                end += self.count(action, self.kinds, end)
            found.append((action, self.words[at + 1 : end] if value is None else [value], flag))
        for action, words, flag in found:
            if action.deprecated:
                self.warn("option", flag)
            self.act(action, words, flag)
        return end

    def count(self, action: Any, kinds: str, start: int) -> int:
        """Counts the words that an option takes."""
        nargs = action.nargs
        if nargs == REMAINDER or (nargs == PARSER and kinds.startswith(VALUE, start)):
            return len(kinds) - start
        least, most = _limits(nargs, len(kinds))
        taken = 0
        # An exact count takes even words that look like options.
        accepted = (VALUE, FLAG) if isinstance(nargs, int) else VALUE
        while taken < most and kinds.startswith(accepted, start + taken):
            taken += 1
        if taken < least:
            wanted = _EXPECTED.get(nargs, f"{nargs} argument{'' if nargs == 1 else 's'}")
            raise ArgumentError(action, f"expected {wanted}")
        return taken

    def warn(self, what: str, name: str) -> None:
        if name not in self.warned:
            self.warned.add(name)
            self.parser._warning(f"{what} '{name}' is deprecated")

    def act(self, action: Any, words: list[str], flag: str | None) -> None:
        self.seen.add(action)
        values = self.values(action, words)
        if flag is not None or words:
            self.given.add(action)
            for group in self.parser._mutually_exclusive_groups:
                for other in group._group_actions if action in group._group_actions else ():
                    if other is not action and other in self.given:
                        raise ArgumentError(
                            action, f"not allowed with argument {display_name(other)}"
                        )
        if values is not SUPPRESS:
            action(self.parser, self.namespace, values, flag)

    def values(self, action: Any, words: list[str]) -> Any:
        parser, nargs = self.parser, action.nargs
        if nargs == SUPPRESS:
            return SUPPRESS
        if not words and nargs == OPTIONAL:
            value = action.const if action.option_strings else action.default
            if isinstance(value, str) and value is not SUPPRESS:
                return parser._get_value(action, value)
            return value
        if not words and nargs == ZERO_OR_MORE and not action.option_strings:
            return [] if action.default is None else action.default
        values = [parser._get_value(action, word) for word in words]
        if nargs != REMAINDER:
            for value in values[:1] if nargs == PARSER else values:
                parser._check_value(action, value)
        return values[0] if nargs in (None, OPTIONAL) else values

    def finish(self) -> None:
        missing = []
        for action in self.parser._actions:
            default = action.default
            if action in self.seen:
                continue
            if action.required:
                missing.append(str(display_name(action)))
            elif isinstance(default, str) and getattr(self.namespace, action.dest, None) is default:
                setattr(self.namespace, action.dest, self.parser._get_value(action, default))
        if missing:
            raise ArgumentError(None, f"the following arguments are required: {', '.join(missing)}")
        for group in self.parser._mutually_exclusive_groups:
            members = group._group_actions
            if group.required and self.given.isdisjoint(members):
                names = [str(display_name(each)) for each in members if each.help != SUPPRESS]
                raise ArgumentError(None, f"one of the arguments {' '.join(names)} is required")
