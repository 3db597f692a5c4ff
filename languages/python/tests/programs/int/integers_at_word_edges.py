"""Arithmetic on integers whose size is at the edge of a word, or of the short form."""

import operator
import random

chance = random.Random(5)
SIZES = [0, 1, 47, 62, 63, 64, 65, 127, 128, 129, 960, 1024, 1025, 1984, 2047, 2048, 2049, 2112]
magnitudes = [(1 << size) + step for size in SIZES for step in (-1, 0, 1)]
magnitudes += [chance.getrandbits(size) for size in SIZES]
numbers = magnitudes[::2] + [-each for each in magnitudes[1::2]] + [-(2**63), 2**63, 2**64 - 1]

for name in ["add", "sub", "mul", "floordiv", "mod", "lt", "eq", "and_", "xor"]:
    work, digest = getattr(operator, name), 0
    for a in numbers:
        for b in numbers:
            if b or name not in ("floordiv", "mod"):
                result = work(a, b)
                digest = hash((digest, result, result < 0, int(result).bit_length()))
    print(name, digest)
print([2**63 - 1 + 1 - 1, -(2**63) - 1 + 1, 2**64 // 2, -(2**64) // -2, -(2**70) % -7, 2**64 * 0])
