"""A backtracking matcher for regular expressions, compiled to closures that take a continuation."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    Rest = Callable[[int], bool]
    Matcher = Callable[[str, int, Rest], bool]

PATTERNS = [
    "(a|b)*abb",
    "[a-c]+d[a-f]*e",
    "(ab|cd|ef)+ (a|f)",
    "a.*b.*c.*dd",
    "(a|ab|b|bc|c|d)+ff",
    "(fa(ce|de)|be(ad|ef)|ca(b|fe))",
    " [a-f]+ [d-f]+ ",
]


def one_of(allowed: str) -> "Matcher":
    def match(text: str, at: int, rest: "Rest") -> bool:
        return at < len(text) and text[at] in allowed and rest(at + 1)

    return match


def anything(text: str, at: int, rest: "Rest") -> bool:
    return at < len(text) and rest(at + 1)


def nothing(text: str, at: int, rest: "Rest") -> bool:
    return rest(at)


def sequence(first: "Matcher", second: "Matcher") -> "Matcher":
    return lambda text, at, rest: first(text, at, lambda after: second(text, after, rest))


def either(first: "Matcher", second: "Matcher") -> "Matcher":
    return lambda text, at, rest: first(text, at, rest) or second(text, at, rest)


def repeat(item: "Matcher") -> "Matcher":
    def match(text: str, at: int, rest: "Rest") -> bool:
        return item(text, at, lambda after: after > at and match(text, after, rest)) or rest(at)

    return match


class Compiler:
    def __init__(self, pattern: str) -> None:
        self.left = list(reversed(pattern))

    def accept(self, char: str) -> bool:
        if self.left[-1:] == [char]:
            self.left.pop()
            return True
        return False

    def alternatives(self) -> "Matcher":
        result = self.factor()
        while self.left and self.left[-1] not in "|)":
            result = sequence(result, self.factor())
        return either(result, self.alternatives()) if self.accept("|") else result

    def factor(self) -> "Matcher":
        item = self.atom()
        if self.accept("*"):
            return repeat(item)
        if self.accept("+"):
            return sequence(item, repeat(item))
        return either(item, nothing) if self.accept("?") else item

    def atom(self) -> "Matcher":
        if self.accept("("):
            inner = self.alternatives()
            self.accept(")")
            return inner
        if self.accept("["):
            low, _, high, _ = (self.left.pop() for _ in range(4))
            return one_of("".join(map(chr, range(ord(low), ord(high) + 1))))
        return anything if self.accept(".") else one_of(self.left.pop())


def search(matcher: "Matcher", text: str) -> int:
    for start in range(len(text)):
        if matcher(text, start, lambda _: True):
            return start
    return -1


def main() -> None:
    seed = 11
    lines = []
    for _ in range(4000):
        chars = []
        for _ in range(48):
            seed = seed * 48271 % 2147483647
            chars.append("abcdef "[seed % 7])
        lines.append("".join(chars))
    for pattern in PATTERNS:
        matcher = Compiler(pattern).alternatives()
        starts = [search(matcher, line) for line in lines]
        print(len(starts) - starts.count(-1), sum(starts))


main()
