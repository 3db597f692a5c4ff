"""Quotes awkward command lines, splits them again, and tokenizes a script. It runs none."""

import random
import shlex

dice = random.Random(7)
for n in range(3000):
    words = ["".join(dice.choices("abcdé-/ '\"$\\#", k=dice.randrange(9))) for _ in range(6)]
    line = shlex.join(words)
    assert shlex.split(line) == words, line
    if n % 30 == 0:
        print(line)

SCRIPT = """sort -k2 "my file.txt" | uniq -c >> 'counts here' && echo done\\ now  # a comment
(make -j4; echo "it said \\"no\\"") || exit 1
"""
for posix in (False, True):
    lexer = shlex.shlex(SCRIPT, posix=posix, punctuation_chars=True)
    print(list(lexer), lexer.lineno)
try:
    shlex.split("echo 'unfinished")
except ValueError as error:
    print(error)
