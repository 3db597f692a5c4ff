"""Deduplicates backups with a rolling hash, checksums, a block hash and a Bloom filter."""

from __future__ import annotations

import struct
from collections.abc import Iterator

BACKUPS = 320
MASK32 = 0xFFFFFFFF
MASK64 = (1 << 64) - 1


def xorshift(state: int) -> Iterator[int]:
    while True:
        state ^= state << 13 & MASK32
        state ^= state >> 17
        state ^= state << 5 & MASK32
        yield state


def crc_entry(value: int) -> int:
    for _ in range(8):
        value = value >> 1 ^ (0xEDB88320 if value & 1 else 0)
    return value


noise = xorshift(2463)
CRC_TABLE = [crc_entry(byte) for byte in range(256)]
GEAR = [next(noise) for _ in range(256)]


def crc32(data: bytes) -> int:
    crc = MASK32
    for byte in data:
        crc = CRC_TABLE[(crc ^ byte) & 0xFF] ^ crc >> 8
    return crc ^ MASK32


def adler32(data: bytes) -> int:
    low, high = 1, 0
    for byte in data:
        low = (low + byte) % 65521
        high = (high + low) % 65521
    return high << 16 | low


def fnv64(data: bytes) -> int:
    value = 0xCBF29CE484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001B3 & MASK64
    return value


def rotate(word: int, by: int) -> int:
    return (word << by | word >> 32 - by) & MASK32


def block_hash(data: bytes) -> bytes:
    data += b"\x80" + bytes(-(len(data) + 1) % 32)
    a, b, c, d = GEAR[:4]
    for offset in range(0, len(data), 32):
        for i, word in enumerate(struct.unpack_from("<8I", data, offset)):
            mixed = (a + (b & c | ~b & d) + word + GEAR[i]) & MASK32
            a, b, c, d = d, (b + rotate(mixed, 5 + 3 * i)) & MASK32, b, c ^ rotate(a, 11)
    return struct.pack("<4I", a, b, c, d)


def chunks(data: bytes) -> Iterator[bytes]:
    """Cuts by content, so that an insertion changes only the chunks near it."""
    start = rolling = 0
    for end, byte in enumerate(data, 1):
        rolling = ((rolling << 1) + GEAR[byte]) & MASK32
        if rolling >> 24 == 0 and end - start >= 32:
            yield data[start:end]
            start = end
    yield data[start:]


class BloomFilter:
    def __init__(self, size: int) -> None:
        self.bits = bytearray(size)

    def add(self, digest: bytes) -> bool:
        value = fnv64(digest)
        known = True
        for probe in range(4):
            index = ((value >> 32) + probe * (value & MASK32)) % (8 * len(self.bits))
            known = known and bool(self.bits[index >> 3] & 1 << (index & 7))
            self.bits[index >> 3] |= 1 << (index & 7)
        return known


def main() -> None:
    disk = bytearray(next(noise) >> 8 & 0xFF for _ in range(150_000))
    seen = BloomFilter(8192)
    store: dict[bytes, int] = {}
    mistaken = summary = 0
    for _ in range(BACKUPS):
        for _ in range(40):
            place = next(noise) % len(disk)
            disk[place : place + 3] = next(noise).to_bytes(4, "big")
        image = bytes(disk)
        for chunk in chunks(image):
            digest = block_hash(chunk)
            mistaken += seen.add(digest) and digest not in store
            crc = crc32(chunk)
            assert store.setdefault(digest, crc) == crc
        summary = rotate(summary, 7) ^ adler32(image)
    print(len(store), mistaken, f"{summary:08x}", sum(store.values()))
    print(block_hash(b"".join(store)).hex())


main()
