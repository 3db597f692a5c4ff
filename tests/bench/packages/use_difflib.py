"""Compares two versions of a text by line and by character, and corrects spellings."""

import difflib
import random

dice = random.Random(4)
words = ["".join(dice.choices("etaoinshrdlu", k=dice.randint(3, 9))) for _ in range(600)]
old = [" ".join(dice.choices(words, k=7)) + "\n" for _ in range(900)]
new = [
    line.replace("e", "é", 1) if dice.random() < 0.15 else line
    for line in old
    if dice.random() < 0.95
]
new[100:100] = new[500:510]

print(*difflib.context_diff(old, new, "old", "new", n=1), sep="")
delta = list(difflib.ndiff(old, new))
print(*(line for line in delta if line[0] != " "), sep="")
print(list(difflib.restore(delta, 1)) == old, list(difflib.restore(delta, 2)) == new)
matcher = difflib.SequenceMatcher(None, "".join(old[:30]), "".join(new[:30]), autojunk=False)
print(matcher.ratio(), matcher.find_longest_match(), matcher.get_opcodes())
for word in words[:40]:
    print(word, difflib.get_close_matches(word[1:] + "s", words))
print(difflib.HtmlDiff(wrapcolumn=30).make_table(old[:25], new[:25], context=True))
