"""Character classes, $-templates and a format() that can be customised."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

__all__ = [
    "Formatter", "Template", "ascii_letters", "ascii_lowercase", "ascii_uppercase", "capwords",
    "digits", "hexdigits", "octdigits", "printable", "punctuation", "whitespace",
]  # fmt: skip

ascii_lowercase = "abcdefghijklmnopqrstuvwxyz"
ascii_uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
ascii_letters = ascii_lowercase + ascii_uppercase
digits = "0123456789"
hexdigits = "0123456789abcdefABCDEF"
octdigits = "01234567"
punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
whitespace = " \t\n\r\v\f"
printable = digits + ascii_letters + punctuation + whitespace


def capwords(s: str, sep: str | None = None) -> str:
    """Capitalises each word."""
    return (sep or " ").join([word.capitalize() for word in s.split(sep)])


class _Pattern:
    """Compiles the pattern of a Template class when it is first used."""

    def __init__(self, source: Any = None) -> None:
        self.source = source
        self.compiled: Any = None

    def __get__(self, instance: Any, cls: Any) -> Any:
        if self.compiled is None:
            import re

            source = self.source
            if source is None:
                mark = re.escape(cls.delimiter)
                braced = cls.braceidpattern or cls.idpattern
                source = (
                    f"{mark}(?:(?P<escaped>{mark})|(?P<named>{cls.idpattern})"
                    f"|\\{{(?P<braced>{braced})\\}}|(?P<invalid>))"
                )
            if isinstance(source, str):
                flags = re.IGNORECASE if cls.flags is None else cls.flags
                source = re.compile(source, flags | re.VERBOSE)
            self.compiled = source
        return self.compiled


class Template:
    """Text with $name and ${name} placeholders."""

    delimiter = "$"
    idpattern = "(?a:[_a-z][_a-z0-9]*)"
    braceidpattern = None
    flags = None
    pattern = _Pattern()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls.pattern = _Pattern(cls.__dict__.get("pattern"))

    def __init__(self, template: str) -> None:
        self.template = template

    def _fill(self, mapping: Any, overrides: dict[str, Any], safe: bool) -> str:
        def value(match: Any) -> str:
            name = match["named"] or match["braced"]
            if name is not None:
                try:
                    return str(overrides[name] if name in overrides else mapping[name])
                except KeyError:
                    if not safe:
                        raise
            elif match["escaped"] is not None:
                return self.delimiter
            elif not safe:
                lines = self.template[: match.start("invalid")].splitlines(keepends=True) or [" "]
                raise ValueError(
                    f"Invalid placeholder in string: line {len(lines)}, col {len(lines[-1])}"
                )
            return match[0]

        return self.pattern.sub(value, self.template)

    def substitute(self, mapping: Any = None, /, **kws: Any) -> str:
        """Fills in the placeholders; a missing or malformed one is an error."""
        return self._fill(kws if mapping is None else mapping, kws, False)

    def safe_substitute(self, mapping: Any = None, /, **kws: Any) -> str:
        """Fills in the placeholders that it can, and leaves the rest."""
        return self._fill(kws if mapping is None else mapping, kws, True)

    def is_valid(self) -> bool:
        return all(match["invalid"] is None for match in self.pattern.finditer(self.template))

    def get_identifiers(self) -> list[str]:
        names = [m["named"] or m["braced"] for m in self.pattern.finditer(self.template)]
        return list(dict.fromkeys(filter(None, names)))


def _parse_field(text: str, start: int) -> tuple[str, str, str | None, int]:
    """Reads the field that starts after a brace: its name, spec, conversion and end."""
    at = start
    while at < len(text) and text[at] not in "}:!":
        if text[at] == "{":
            raise ValueError("unexpected '{' in field name")
        at = text.find("]", at) if text[at] == "[" else at + 1
        if at < 0:
            at = len(text)
    if at == len(text):
        raise ValueError("expected '}' before end of string")
    name = text[start:at]
    conversion = None
    if text[at] == "!":
        if at + 1 == len(text):
            raise ValueError("end of string while looking for conversion specifier")
        conversion = text[at + 1]
        at += 2
        if text[at : at + 1] not in ":}":
            raise ValueError("expected ':' after conversion specifier")
    depth = 1
    for end in range(at, len(text)):
        depth += (text[end] == "{") - (text[end] == "}")
        if not depth:
            return name, text[at + 1 : end], conversion, end + 1
    raise ValueError("unmatched '{' in format spec")


def _head(field: str) -> str:
    return field.partition(".")[0].partition("[")[0]


class Formatter:
    """str.format in steps that a subclass can override."""

    def format(self, format_string: str, /, *args: Any, **kwargs: Any) -> str:
        return self.vformat(format_string, args, kwargs)

    def vformat(self, format_string: str, args: Any, kwargs: Any) -> str:
        used = set()
        automatic = 0
        manual = False

        def expand(text: str, depth: int) -> str:
            nonlocal automatic, manual
            if depth > 2:
                raise ValueError("Max string recursion exceeded")
            pieces = []
            for literal, name, spec, conversion in self.parse(text):
                pieces.append(literal)
                if name is None:
                    continue
                head = _head(name)
                if not head:
                    if manual:
                        raise ValueError(
                            "cannot switch from manual field specification to automatic field "
                            "numbering"
                        )
                    name = f"{automatic}{name}"
                    automatic += 1
                elif head.isdecimal():
                    if automatic:
                        raise ValueError(
                            "cannot switch from automatic field numbering to manual field "
                            "specification"
                        )
                    manual = True
                value, key = self.get_field(name, args, kwargs)
                used.add(key)
                value = self.convert_field(value, conversion)
                pieces.append(self.format_field(value, expand(spec or "", depth + 1)))
            return "".join(pieces)

        result = expand(format_string, 0)
        self.check_unused_args(used, args, kwargs)
        return result

    def parse(self, format_string: str) -> Iterator[tuple[str, Any, Any, Any]]:
        """Gives each run of literal text, with the name, spec and conversion that follow it."""
        text = format_string
        start = 0
        opening = -1
        while start < len(text):
            if opening < start:
                opening = text.find("{", start)
                if opening < 0:
                    opening = len(text)
            at = text.find("}", start, opening)
            if at < 0:
                at = opening
            if at == len(text):
                yield text[start:], None, None, None
                return
            brace = text[at]
            if text[at + 1 : at + 2] == brace:
                yield text[start : at + 1], None, None, None
                start = at + 2
            elif brace == "}" or at + 1 == len(text):
                raise ValueError(f"Single '{brace}' encountered in format string")
            else:
                name, spec, conversion, end = _parse_field(text, at + 1)
                yield text[start:at], name, spec, conversion
                start = end

    def get_field(self, field_name: str, args: Any, kwargs: Any) -> tuple[Any, Any]:
        head = _head(field_name)
        key = int(head) if head.isdecimal() else head
        value = self.get_value(key, args, kwargs)
        rest = field_name[len(head) :]
        while rest:
            if rest[0] == ".":
                part = _head(rest[1:])
            elif rest[0] != "[":
                raise ValueError("Only '.' or '[' may follow ']' in format field specifier")
            elif "]" in rest:
                part = rest[1 : rest.index("]")]
            else:
                raise ValueError("Missing ']' in format string")
            if not part:
                raise ValueError("Empty attribute in format string")
            if rest[0] == ".":
                value, rest = getattr(value, part), rest[len(part) + 1 :]
            else:
                value, rest = value[int(part) if part.isdecimal() else part], rest[len(part) + 2 :]
        return value, key

    def get_value(self, key: int | str, args: Any, kwargs: Any) -> Any:
        return args[key] if isinstance(key, int) else kwargs[key]

    def check_unused_args(self, used_args: Any, args: Any, kwargs: Any) -> None:
        pass

    def format_field(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec)

    def convert_field(self, value: Any, conversion: str | None) -> Any:
        if conversion is None:
            return value
        if conversion not in ("s", "r", "a"):
            raise ValueError(f"Unknown conversion specifier {conversion}")
        return (
            str(value) if conversion == "s" else repr(value) if conversion == "r" else ascii(value)
        )
