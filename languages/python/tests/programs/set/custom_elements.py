def misuse(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__)


class Word:
    def __init__(self, text):
        self.text = text

    def __hash__(self):
        return len(self.text) - 2**70

    def __eq__(self, other):
        return isinstance(other, Word) and self.text.lower() == other.text.lower()


class BadHash:
    def __hash__(self):
        return 1.5


words = {Word(text) for text in ("One", "ONE", "two", "Two", "three")}
words.discard(Word("THREE"))
print(sorted(word.text for word in words), Word("one") in words, "one" in words)
misuse(lambda: {BadHash()})
