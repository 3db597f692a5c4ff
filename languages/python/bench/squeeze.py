"""Compresses logs with LZW and with Huffman codes, and checks that they come back unchanged."""

from __future__ import annotations

import heapq
import random
from collections import Counter
from collections.abc import Iterable, Iterator

FILES = 100
CODE_BITS = 12


def pack(fields: Iterable[tuple[int, int]]) -> bytes:
    out = bytearray()
    pending = count = 0
    for value, width in fields:
        pending = pending << width | value
        count += width
        while count >= 8:
            count -= 8
            out.append(pending >> count)
            pending &= (1 << count) - 1
    if count:
        out.append(pending << 8 - count)
    return bytes(out)


def unpack(data: bytes, width: int) -> Iterator[int]:
    pending = count = 0
    for byte in data:
        pending = pending << 8 | byte
        count += 8
        while count >= width:
            count -= width
            yield pending >> count
            pending &= (1 << count) - 1


def lzw_codes(data: bytes) -> Iterator[int]:
    table = {bytes([byte]): byte for byte in range(256)}
    run = b""
    for i in range(len(data)):
        longer = run + data[i : i + 1]
        if longer in table:
            run = longer
            continue
        yield table[run]
        if len(table) < 1 << CODE_BITS:
            table[longer] = len(table)
        run = longer[-1:]
    yield table[run]


def lzw_expand(codes: Iterator[int]) -> bytes:
    table = [bytes([byte]) for byte in range(256)]
    pieces = [table[next(codes)]]
    for code in codes:
        last = pieces[-1]
        # A code may name the entry that it is about to define.
        piece = table[code] if code < len(table) else last + last[:1]
        if len(table) < 1 << CODE_BITS:
            table.append(last + piece[:1])
        pieces.append(piece)
    return b"".join(pieces)


def huffman_codes(data: bytes) -> dict[int, tuple[int, int]]:
    heap = [(count, [byte]) for byte, count in Counter(data).items()]
    heapq.heapify(heap)
    codes = dict.fromkeys(data, (0, 0))
    while len(heap) > 1:
        pair = heapq.heappop(heap), heapq.heappop(heap)
        for bit, (_, members) in enumerate(pair):
            for byte in members:
                value, width = codes[byte]
                codes[byte] = value | bit << width, width + 1
        heapq.heappush(heap, (pair[0][0] + pair[1][0], pair[0][1] + pair[1][1]))
    return codes


def huffman_expand(packed: bytes, codes: dict[int, tuple[int, int]], length: int) -> bytes:
    # A leading one keeps codes of different widths apart.
    symbols = {1 << width | value: byte for byte, (value, width) in codes.items()}
    out = bytearray()
    prefix = 1
    for bit in unpack(packed, 1):
        prefix = prefix << 1 | bit
        if prefix in symbols:
            out.append(symbols[prefix])
            prefix = 1
    return bytes(out[:length])


def make_log(rng: random.Random) -> bytes:
    verbs = ["GET", "GET", "POST"]
    paths = ["/", "/cart", "/search?q=lamp", "/static/site.css", "/account/orders"]
    return "".join(
        f"{second:06} {rng.choice(verbs)} {rng.choice(paths)} {rng.randrange(5000)}\n"
        for second in range(2000)
    ).encode()


def main() -> None:
    rng = random.Random(84)
    plain = by_lzw = by_huffman = check = 0
    for _ in range(FILES):
        data = make_log(rng)
        first = pack((code, CODE_BITS) for code in lzw_codes(data))
        assert lzw_expand(unpack(first, CODE_BITS)) == data
        codes = huffman_codes(data)
        second = pack(codes[byte] for byte in data)
        assert huffman_expand(second, codes, len(data)) == data
        plain += len(data)
        by_lzw += len(first)
        by_huffman += len(second)
        check += sum(first) + sum(second)
    print(f"{plain} bytes, LZW {by_lzw}, Huffman {by_huffman}")
    print(check)


main()
