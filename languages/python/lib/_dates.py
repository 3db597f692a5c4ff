"""The part of `time` that deals with dates, in the C locale."""

import time
from operator import index

from _structs import SimpleNamespace, Struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Self

DAY = 86400
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)
# The directives that stand for several others.
COMPOUND = {
    "c": "%a %b %e %H:%M:%S %Y", "D": "%m/%d/%y", "F": "%Y-%m-%d", "h": "%b", "n": "\n",
    "r": "%I:%M:%S %p", "R": "%H:%M", "t": "\t", "T": "%H:%M:%S", "x": "%m/%d/%y", "X": "%H:%M:%S",
}


class struct_time(Struct):
    __module__ = "time"
    __match_args__ = (
        "tm_year", "tm_mon", "tm_mday", "tm_hour", "tm_min", "tm_sec", "tm_wday", "tm_yday",
        "tm_isdst",
    )
    tm_zone: str | None
    tm_gmtoff: int | None

    def __new__(cls, sequence: Any) -> Self:
        fields = tuple(sequence)
        if not 9 <= len(fields) <= 11:
            bound = "least 9" if len(fields) < 9 else "most 11"
            raise TypeError(
                f"time.struct_time() takes an at {bound}-sequence ({len(fields)}-sequence given)"
            )
        self = super().__new__(cls, fields[:9])
        self.tm_zone, self.tm_gmtoff = (*fields[9:], None, None)[:2]
        return self


def days_to(year: int, month: int, day: int) -> int:
    """Days since 1970. Counting years from March puts the leap day last."""
    years, months = divmod(year * 12 + month - 3, 12)
    leap_days = years // 4 - years // 100 + years // 400
    return years * 365 + leap_days + (153 * months + 2) // 5 + day - 719469


def date_of(days: int) -> tuple[int, int, int, int, int]:
    """The year, the month, and the day of the month, of the week and of the year."""
    year = 1971 + days * 400 // 146097
    while (first := days_to(year, 1, 1)) > days:
        year -= 1
    month = (days - first) // 31 + 2
    month -= days_to(year, month, 1) > days
    return year, month, days - days_to(year, month, 1) + 1, (days + 3) % 7, days - first + 1


def _seconds(given: Any) -> int:
    if given is None:
        return int(time.time())
    if isinstance(given, float):
        if given != given:  # noqa: PLR0124
            raise ValueError("Invalid value NaN (not a number)")
        given = int(max(-1e19, min(given, 1e19)) // 1)
    if not -(2**63) <= index(given) < 2**63:
        raise OverflowError("timestamp out of range for platform time_t")
    return index(given)


def _broken_down(seconds: int, offset: int, is_summer: int, zone: str) -> struct_time:
    days, rest = divmod(seconds + offset, DAY)
    year, month, day, weekday, yearday = date_of(days)
    if abs(year) >= 2**31:
        raise OSError(75, "Value too large for defined data type")
    clock = rest // 3600, rest // 60 % 60, rest % 60
    return struct_time((year, month, day, *clock, weekday, yearday, is_summer, zone, offset))


def gmtime(seconds: Any = None, /) -> struct_time:
    return _broken_down(_seconds(seconds), 0, 0, "GMT")


def localtime(seconds: Any = None, /) -> struct_time:
    seconds = _seconds(seconds)
    return _broken_down(seconds, *_zone.at(seconds))


def _fields(moment: Any, caller: str) -> list[int]:
    if not isinstance(moment, tuple):
        raise TypeError("Tuple or struct_time argument required")
    if len(moment) != 9:
        raise TypeError(f"{caller}(): illegal time tuple argument")
    fields = [index(field) for field in moment]
    if max(map(abs, fields)) >= 2**31:
        raise OverflowError("signed integer is greater than maximum")
    return fields


def mktime(moment: Any, /) -> float:
    year, month, day, hour, minute, second, _, _, summer = _fields(moment, "mktime")
    local = days_to(year, month, day) * DAY + hour * 3600 + minute * 60 + second
    near = [_zone.at(local - DAY), _zone.at(local + DAY)]
    rules = [rule for rule in near if _zone.at(local - rule[0]) == rule] + near
    if summer >= 0:
        rules += [_zone.at(local + days * DAY) for days in (-91, 91, -182, 182)]
        wanted = [rule for rule in rules if rule[1] == (summer > 0)]
        rules = wanted or [(rules[0][0] + (3600 if summer else -3600),)]
    return float(local - rules[0][0])


def _checked(moment: Any, caller: str) -> list[int]:
    fields = _fields(moment, caller)
    for at, name, most in (
        (1, "month", 12), (2, "day of month", 31), (3, "hour", 23), (4, "minute", 59),
        (5, "seconds", 61), (7, "day of year", 366),
    ):
        if not 0 <= fields[at] <= most:
            raise ValueError(f"{name} out of range")
        if at in (1, 2, 7):
            fields[at] = fields[at] or 1
    fields[6] %= 7
    return fields


def _number(letter: str, fields: list[int]) -> tuple[int, int] | None:
    """The value of a numeric directive, and its width."""
    year, month, day, hour, minute, second, weekday, yearday, _ = fields
    if letter in "GgV":
        iso_year, _, _, _, thursday = date_of(days_to(year, 1, yearday) + 3 - weekday)
        return ((iso_year, 1), (iso_year % 100, 2), ((thursday + 6) // 7, 2))["GgV".index(letter)]
    values = (
        year, weekday + 1, (weekday + 1) % 7, yearday, year // 100, year % 100, month, day, day,
        hour, hour, hour % 12 or 12, hour % 12 or 12, minute, second,
        (yearday + 6 - (weekday + 1) % 7) // 7, (yearday + 6 - weekday) // 7,
    )
    at = "YuwjCymdeHkIlMSUW".find(letter)
    return None if at < 0 else (values[at], 1 if at < 3 else 3 if at == 3 else 2)


def _text(letter: str, fields: list[int], moment: Any) -> str | None:
    if letter in COMPOUND:
        return _format(COMPOUND[letter], fields, moment)
    if letter in "aAbB":
        name = WEEKDAYS[fields[6]] if letter in "aA" else MONTHS[fields[1] - 1]
        return name if letter.isupper() else name[:3]
    if letter in "pP":
        return ("AM", "PM", "am", "pm")[(fields[3] >= 12) + 2 * (letter == "P")]
    if letter == "Z":
        return getattr(moment, "tm_zone", None) or ("" if fields[8] < 0 else tzname[fields[8] > 0])
    if letter == "z":
        offset = getattr(moment, "tm_gmtoff", None) or 0
        hours, minutes = divmod(abs(offset) // 60, 60)
        return "" if fields[8] < 0 else f"{'+-'[offset < 0]}{hours:02}{minutes:02}"
    if letter == "s":
        return str(int(mktime(moment)))
    return "%" if letter == "%" else None


def _format(format: str, fields: list[int], moment: Any) -> str:
    out, done = "", 0
    while (start := format.find("%", done)) >= 0:
        end = start + 1
        while end < len(format) and format[end] in "-_^0123456789EO":
            end += 1
        options, letter = format[start + 1 : end].rstrip("EO"), format[end : end + 1] or "?"
        digits = options.lstrip("-_^0")
        width = min(int(digits), 1024) if digits.isdigit() else 0
        if number := _number(letter, fields):
            is_spaced = "_" in options or letter in "ekl" and not options.startswith("0")
            width = max(width, 0 if "-" in options else number[1])
            text: str | None = str(number[0]).rjust(width, " " if is_spaced else "0")
        elif (text := _text(letter, fields, moment)) is not None:
            text = (text.upper() if "^" in options else text).rjust(width)
        out += format[done:start] + (format[start : end + 1] if text is None else text)
        done = end + 1
    return out + format[done:]


def strftime(format: str, moment: Any = ..., /) -> str:
    if not isinstance(format, str):
        raise TypeError(f"strftime() argument 1 must be str, not {type(format).__name__}")
    moment = localtime() if moment is ... else moment
    return _format(format, _checked(moment, "strftime"), moment)


def asctime(moment: Any = ..., /) -> str:
    return _format("%c", _checked(localtime() if moment is ... else moment, "asctime"), moment)


def ctime(seconds: Any = None, /) -> str:
    return asctime(localtime(seconds))


def strptime(string: str, format: str = "%a %b %d %H:%M:%S %Y", /) -> struct_time:
    from _date_parser import parse

    return struct_time(parse(string, format))


def get_clock_info(name: str, /) -> Any:
    clock = {
        "time": "REALTIME", "monotonic": "MONOTONIC", "perf_counter": "MONOTONIC",
        "process_time": "PROCESS_CPUTIME_ID", "thread_time": "THREAD_CPUTIME_ID",
    }.get(name)
    if clock is None:
        raise ValueError("unknown clock")
    return SimpleNamespace(
        adjustable=name == "time",
        implementation=f"clock_gettime(CLOCK_{clock})",
        monotonic=name != "time",
        resolution=time.clock_getres(getattr(time, "CLOCK_" + clock)),
    )


_zone: Any
tzname: tuple[str, str]
timezone = altzone = daylight = 0


def tzset() -> None:
    global _zone, timezone, altzone, daylight, tzname
    import os

    _zone = time._Zone(os.getenv("TZ"))  # type: ignore[attr-defined]
    january = days_to(gmtime()[0], 1, 1) * DAY
    winter, summer = sorted([_zone.at(january), _zone.at(january + 182 * DAY)])
    timezone, altzone, daylight = -winter[0], -summer[0], int(winter[0] != summer[0])
    tzname = winter[2], summer[2]


tzset()
