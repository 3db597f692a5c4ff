"""Wraps help text, and suggests what a mistyped word meant."""


def _pieces(word: str) -> list[str]:
    """Splits a word where a line may break: after a hyphen within it, and around a dash."""

    def letter(at: int) -> bool:
        return 0 <= at < len(word) and (word[at].isalpha() or word[at] == "_")

    pieces = []
    start = at = 0
    while (at := word.find("-", at + 1)) > 0:
        end = len(word) - len(word[at:].lstrip("-"))
        if end > at + 1:
            before, after = word[at - 1], word[end : end + 1]
            if (before.isalnum() or before in "_!\"'&.,?") and (after.isalnum() or after == "_"):
                pieces += [word[start:at], word[at:end]]
                start = end
            at = end - 1
        elif (
            letter(at - 1)
            and (letter(at - 2) or (word[at - 2 : at - 1] == "-" and letter(at - 3)))
            and letter(end)
            and (letter(end + 1) or (word[end + 1 : end + 2] == "-" and letter(end + 2)))
        ):
            pieces.append(word[start:end])
            start = end
    return [*pieces, word[start:]]


def wrap(text: str, width: int) -> list[str]:
    """Fills lines with the words of a text, and cuts any word that is longer than a line."""
    width = max(width, 1)
    lines = []
    line = ""
    for word in text.split():
        if line:
            line += " "
        for piece in _pieces(word):
            while len(line) + len(piece) > width:
                if len(piece) > width and len(line) < width:
                    room = width - len(line)
                    hyphen = piece.rfind("-", 0, room)
                    if hyphen > 0 and piece[:hyphen].strip("-"):
                        room = hyphen + 1
                    line, piece = line + piece[:room], piece[room:]
                lines.append(line.rstrip())
                line = ""
            line += piece
    return [*lines, line] if line else lines


def _common(a: str, b: str) -> int:
    """Counts the characters in the longest shared run, and likewise on each side of it."""
    best = at_a = 0
    for start in range(len(a)):
        while start + best < len(a) and a[start : start + best + 1] in b:
            best += 1
            at_a = start
    if not best:
        return 0
    at_b = b.index(a[at_a : at_a + best])
    return best + _common(a[:at_a], b[:at_b]) + _common(a[at_a + best :], b[at_b + best :])


def closest(word: str, choices: list[str]) -> str | None:
    """Finds the choice most like a word, if any is like it."""
    scores = [(2 * _common(each, word) / (len(each) + len(word) or 1), each) for each in choices]
    score, best = max(scores, default=(0, None))
    return best if score >= 0.6 else None
