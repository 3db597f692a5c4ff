"""Reads and formats fractions."""


def _is_digits(text: str) -> bool:
    return text.isdecimal() or all(group.isdecimal() for group in text.split("_"))


def _split_sign(text: str) -> tuple[int, str]:
    if text.startswith(("+", "-")):
        return -1 if text[0] == "-" else 1, text[1:]
    return 1, text


def parse(literal: str) -> tuple[int, int]:
    """Reads "3/4", "0.75" or "75e-2" as a numerator and a denominator."""
    sign, text = _split_sign(literal.strip())
    top, slash, bottom = text.partition("/")
    if slash:
        if _is_digits(top.rstrip()) and _is_digits(bottom.lstrip()):
            return sign * int(top), int(bottom)
    else:
        mantissa, has_exponent, exponent = text.lower().partition("e")
        whole, _, places = mantissa.partition(".")
        if (
            (whole or places)
            and _is_digits(whole or "0")
            and _is_digits(places or "0")
            and (not has_exponent or _is_digits(_split_sign(exponent)[1]))
        ):
            places = places.replace("_", "")
            digits = sign * int(whole + places)
            scale = int(exponent or "0") - len(places)
            return (digits * 10**scale, 1) if scale >= 0 else (digits, 10**-scale)
    raise ValueError(f"Invalid literal for Fraction: {literal!r}")


def round_half_even(top: int, bottom: int) -> int:
    quotient, rest = divmod(top, bottom)
    rest *= 2
    return quotient + 1 if rest > bottom or (rest == bottom and quotient & 1) else quotient


def _scaled(top: int, bottom: int, places: int) -> int:
    if places >= 0:
        return round_half_even(top * 10**places, bottom)
    return round_half_even(top, bottom * 10**-places)


def _significant(top: int, bottom: int, figures: int) -> tuple[int, int]:
    """Rounds to some figures; gives them and the power of ten of the first."""
    if not top:
        return 0, 0
    power = len(str(top)) - len(str(bottom))
    if top * 10 ** max(-power, 0) < bottom * 10 ** max(power, 0):
        power -= 1
    digits = _scaled(top, bottom, figures - 1 - power)
    return (digits // 10, power + 1) if digits == 10**figures else (digits, power)


class _Spec:
    """The parts of a format specification."""

    def __init__(self, text: str) -> None:
        self.fill, self.align = " ", ""
        if len(text) > 1 and text[1] in "<>=^":
            self.fill, text = text[0], text[1:]
        self._rest = text
        self.align = self._take("<>=^")
        self.sign = self._take("+- ")
        self.positive_zero = self._take("z")
        self.alternate = self._take("#")
        self.width = self._digits()
        self.zeros = len(self.width) > 1 and self.width[0] == "0"
        self.separator = self._take(",_")
        self.point = self._take(".")
        self.precision = self._digits() if self.point else ""
        self.places_separator = self._take(",_") if self.point else ""
        self.kind = self._take("eEfFgG%")

    def _take(self, choices: str) -> str:
        first = self._rest[:1]
        if first not in choices:
            return ""
        self._rest = self._rest[1:]
        return first

    def _digits(self) -> str:
        text = self._rest
        self._rest = text.lstrip("0123456789")
        return text[: len(text) - len(self._rest)]

    def is_valid(self) -> bool:
        if self._rest:
            return False
        if not self.kind:
            return not (self.positive_zero or self.point or self.zeros)
        bare_point = self.point and not self.precision and not self.places_separator
        return not bare_point and not (self.zeros and self.align)

    def pad(self, sign: str, body: str) -> str:
        padding = self.fill * (int(self.width or "0") - len(sign) - len(body))
        if self.align == "=":
            return sign + padding + body
        left = {"<": 0, "^": len(padding) // 2}.get(self.align, len(padding))
        return padding[:left] + sign + body + padding[left:]


def format_ratio(top: int, bottom: int, text: str) -> str | None:
    """Formats a fraction, or gives None if the specification is not valid."""
    spec = _Spec(text)
    if not spec.is_valid():
        return None
    positive = spec.sign.strip("-")
    sign = "-" if top < 0 else positive
    top = abs(top)
    if not spec.kind:
        body = format(top, spec.separator)
        if bottom != 1 or spec.alternate:
            body += "/" + format(bottom, spec.separator)
        return spec.pad(sign, body)

    places = int(spec.precision or "6")
    if spec.kind in "fF%":
        digits = _scaled(top, bottom, places + 2 if spec.kind == "%" else places)
        suffix = "%" if spec.kind == "%" else ""
    else:
        if spec.kind in "gG":
            places = max(places - 1, 0)
        digits, power = _significant(top, bottom, places + 1)
        suffix = f"{'E' if spec.kind in 'EG' else 'e'}{power:+03d}"
        if spec.kind in "gG" and -4 <= power <= places:
            places -= power
            suffix = ""
    if not digits and spec.positive_zero:
        sign = positive
    whole, part = divmod(digits, 10**places)
    tail = str(part).zfill(places) if places else ""
    if spec.kind in "gG" and not spec.alternate:
        tail = tail.rstrip("0")
    tail = spec.places_separator.join([tail[at : at + 3] for at in range(0, len(tail), 3)])
    tail = ("." if tail or spec.alternate else "") + tail + suffix
    zeros = spec.zeros or spec.fill + spec.align == "0="
    width = max(int(spec.width or "0") - len(sign) - len(tail), 1) if zeros else 1
    return spec.pad(sign, format(whole, f"0{width}{spec.separator}") + tail)
