"""`time.strptime`."""

import time

from _dates import COMPOUND, MONTHS, WEEKDAYS, date_of, days_to

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

# The fewest and the most digits, and the least and the greatest value.
NUMBERS = {
    "Y": (4, 4, 0, 9999), "G": (4, 4, 0, 9999), "y": (2, 2, 0, 99), "m": (1, 2, 1, 12),
    "d": (1, 2, 1, 31), "j": (1, 3, 1, 366), "H": (1, 2, 0, 23), "I": (1, 2, 1, 12),
    "M": (1, 2, 0, 59), "S": (1, 2, 0, 61), "f": (1, 6, 0, 999999), "w": (1, 1, 0, 6),
    "u": (1, 1, 1, 7), "U": (1, 2, 0, 53), "W": (1, 2, 0, 53), "V": (1, 2, 1, 53),
}
ALIASES = {"e": "d", "k": "H", "l": "I", "P": "p"}


def _tokens(format: str) -> Iterator[str]:
    """Directives, single characters, and a space for any white space."""
    letters = iter(format)
    for letter in letters:
        if letter != "%":
            yield " " if letter.isspace() else letter
        elif not (letter := next(letters, "")):
            raise ValueError(f"stray % in format '{format}'")
        elif letter in COMPOUND:
            yield from _tokens(COMPOUND[letter])
        elif letter in NUMBERS or letter in ALIASES or letter in "aAbBpzZ%":
            yield "%" if letter == "%" else "%" + ALIASES.get(letter, letter)
        else:
            raise ValueError(f"'{letter}' is a bad directive in format '{format}'")


def _readings(token: str, text: str) -> Iterator[tuple[int, Any]]:
    """Each way that `token` fits the start of `text`: how much it takes, and what that means."""
    letter = token[1:]
    if token == " ":
        if text[:1].isspace():
            yield len(text) - len(text.lstrip()), None
    elif not letter:
        if text[:1].lower() == token.lower():
            yield 1, None
    elif letter in NUMBERS:
        fewest, most, least, greatest = NUMBERS[letter]
        for size in range(min(most, len(text)), fewest - 1, -1):
            digits = text[:size].removeprefix(" ") if letter in "dHI" else text[:size]
            if digits.isdecimal() and least <= int(digits) <= greatest:
                yield size, int(digits)
    elif letter == "z":
        if text.startswith("Z"):
            yield 1, 0
        for size, count in (9, 6), (7, 6), (6, 4), (5, 4), (3, 2):
            digits = text[1:size].replace(":", "")
            if text[:1] in ("+", "-") and len(text) >= size and len(digits) == count:  # noqa: SIM102
                if digits.isdecimal():
                    seconds = int(digits[:2]) * 3600 + int(digits[2:4] or 0) * 60
                    yield size, (seconds + int(digits[4:] or 0)) * int(text[0] + "1")
    else:
        names = {"a": WEEKDAYS, "b": MONTHS, "p": ("AM", "PM"), "z": ("UTC", "GMT", *time.tzname)}
        for number, name in enumerate(names[letter.lower()]):
            name = name[:3] if letter in "ab" else name
            if text.lower().startswith(name.lower()):
                yield len(name), text[: len(name)] if letter == "Z" else number


def _match(tokens: list[str], text: str, found: dict[str, Any]) -> str | None:
    """What is left of `text`, if it fits."""
    if not tokens:
        return text
    for size, value in _readings(tokens[0], text):
        found[tokens[0][1:]] = value
        if (rest := _match(tokens[1:], text[size:], found)) is not None:
            return rest
    return None


def _day(found: dict[str, Any], year: int, weekday: int | None) -> int:
    """In days since 1970."""
    first = days_to(year, 1, 1)
    if "j" in found:
        return first + int(found["j"]) - 1
    if "G" in found or "V" in found:
        if "G" not in found or "V" not in found or weekday is None:
            raise ValueError("the directives '%G' and '%V' need each other, and a weekday")
        fourth = days_to(found["G"], 1, 4)
        return fourth - (fourth + 3) % 7 + (int(found["V"]) - 1) * 7 + weekday
    if weekday is not None and ("U" in found or "W" in found):
        shift, week = int("U" in found), int(found.get("U", found.get("W", 0)))
        before = (first + 3 + shift) % 7
        return first + (-before if week == 0 else -before % 7 + (week - 1) * 7) + (weekday + shift) % 7
    month = found.get("m") or found.get("b", found.get("B", 0)) + 1
    day, length = found.get("d", 1), days_to(year, month + 1, 1) - days_to(year, month, 1)
    if day > length:
        raise ValueError(f"day {day} must be in range 1..{length} for month {month} in year {year}")
    return days_to(year, month, day)


def parse(string: str, format: str) -> tuple[Any, ...]:
    """The fields of a `struct_time`."""
    for number, argument in enumerate((string, format)):
        if not isinstance(argument, str):
            raise TypeError(f"strptime() argument {number} must be str, not {type(argument)}")
    found: dict[str, Any] = {}
    tokens = list(_tokens(format))
    tokens = [each for each, last in zip(tokens, ["", *tokens]) if each != " " or last != " "]
    directives = [token for token in tokens if len(token) == 2]
    if len(set(directives)) < len(directives):
        raise ValueError(f"a directive is repeated in format '{format}'")
    if (rest := _match(tokens, string, found)) is None:
        raise ValueError(f"time data {string!r} does not match format {format!r}")
    if rest:
        raise ValueError(f"unconverted data remains: {rest}")
    year = (found["y"] + 31) % 100 + 1969 if "y" in found else found.get("Y", 1900)
    hour = found["I"] % 12 + 12 * found.get("p", 0) if "I" in found else found.get("H", 0)
    weekday = found.get("a", found.get("A"))
    if "w" in found or "u" in found:
        weekday = (found.get("w", found.get("u", 0)) - 1) % 7
    year, month, day, actual, yearday = date_of(_day(found, year, weekday))
    zone, summer = found.get("Z"), -1
    if zone is not None:
        summer = int(time.daylight and zone.lower() == time.tzname[1].lower())
    clock = hour, found.get("M", 0), found.get("S", 0)
    weekday = actual if weekday is None else weekday
    return year, month, day, *clock, weekday, yearday, summer, zone, found.get("z")
