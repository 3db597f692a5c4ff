"""Dynamic programming over dicts: a Viterbi tagger, and a chart that counts a sentence's parses."""

from __future__ import annotations

import math
import random
from collections import defaultdict

SENTENCES = 11000
RULES = {
    "S": [("NP", "VP")],
    "NP": [("det", "noun"), ("det", "noun"), ("det", "AP"), ("NP", "PP")],
    "AP": [("adj", "noun"), ("adj", "noun"), ("adj", "AP"), ("noun", "noun")],
    "VP": [("verb", "NP"), ("verb", "NP"), ("VP", "PP"), ("VP", "adv")],
    "PP": [("prep", "NP")],
}
LEXICON = {
    "det": ["the", "a", "that", "every"],
    "noun": ["duck", "saw", "light", "park", "watch", "back", "round", "dog"],
    "verb": ["duck", "saw", "light", "park", "watch", "like", "found"],
    "adj": ["light", "round", "fast", "near", "old", "back"],
    "adv": ["fast", "back", "round", "near", "often"],
    "prep": ["near", "like", "round", "with", "in"],
}

Tagged = list[tuple[str, str]]


def expand(symbol: str, rng: random.Random) -> Tagged:
    if symbol in LEXICON:
        return [(rng.choice(LEXICON[symbol]), symbol)]
    left, right = rng.choice(RULES[symbol])
    return expand(left, rng) + expand(right, rng)


def train(corpus: list[Tagged]) -> dict[tuple[str, str], int]:
    counts: defaultdict[str, defaultdict[str, int]] = defaultdict(lambda: defaultdict(int))
    for sentence in corpus:
        before = "start"
        for word, tag in sentence:
            counts["after " + before][tag] += 1
            counts[tag][word] += 1
            before = tag
    # Whole-number costs make ties exact.
    return {
        (context, outcome): round(-100 * math.log(count / sum(seen.values())))
        for context, seen in counts.items()
        for outcome, count in seen.items()
    }


def viterbi(words: list[str], costs: dict[tuple[str, str], int]) -> list[str]:
    best: dict[str, tuple[int, list[str]]] = {"start": (0, [])}
    for word in words:
        column = {}
        for tag in LEXICON:
            cost, path = min(
                (so_far + costs.get((f"after {before}", tag), 900), path)
                for before, (so_far, path) in best.items()
            )
            column[tag] = (cost + costs.get((tag, word), 2000), [*path, tag])
        best = column
    return min(best.values())[1]


def count_parses(words: list[str], parents: dict[tuple[str, str], str]) -> int:
    chart = {
        (i, i + 1): {tag: 1 for tag, known in LEXICON.items() if word in known}
        for i, word in enumerate(words)
    }
    for width in range(2, len(words) + 1):
        for start in range(len(words) - width + 1):
            end = start + width
            cell = chart[start, end] = {}
            for middle in range(start + 1, end):
                for left, left_ways in chart[start, middle].items():
                    for right, right_ways in chart[middle, end].items():
                        if parent := parents.get((left, right)):
                            cell[parent] = cell.get(parent, 0) + left_ways * right_ways
    return chart[0, len(words)].get("S", 0)


def main() -> None:
    rng = random.Random(8)
    corpus = [expand("S", rng) for _ in range(SENTENCES)]
    costs = train(corpus[:300])
    parents = {pair: symbol for symbol, pairs in RULES.items() for pair in pairs}
    right = total = 0
    parses = []
    for sentence in corpus:
        if len(sentence) > 40:
            continue
        words = [word for word, _ in sentence]
        right += sum(guess == tag for guess, (_, tag) in zip(viterbi(words, costs), sentence))
        total += len(words)
        parses.append(count_parses(words, parents))
    print(f"{right} of {total} tags right")
    print(len(parses), parses.count(1), max(parses), sum(parses))


main()
