"""Fills, shortens, indents and dedents paragraphs at many widths."""

import random
import textwrap

WORDS = ["a", "the", "well-known", "naïve", "rule--or", "end.", "Why?", "tab\there", "x" * 35]
dice = random.Random(8)
for width in range(12, 100):
    text = " ".join(dice.choices(WORDS, weights=[9, 9, 3, 3, 2, 3, 1, 1, 1], k=400))
    filled = textwrap.fill(
        text,
        width,
        initial_indent="* ",
        subsequent_indent="  ",
        fix_sentence_endings=width % 2 == 0,
        break_on_hyphens=width % 3 > 0,
        break_long_words=width % 5 > 0,
    )
    print(filled)
    print(textwrap.shorten(text, width), textwrap.wrap(text, width, max_lines=3, placeholder="…"))
    print(textwrap.dedent(textwrap.indent(filled, "    ")) == filled)
