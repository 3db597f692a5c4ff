"""Encrypts and decrypts a message in each mode of AES, with each size of key."""

import hashlib

import pyaes

message = " ".join(str(n * n) for n in range(700)).encode()
start = bytes(range(100, 116))
MODES = {
    "ECB": pyaes.AESModeOfOperationECB,
    "CBC": lambda key: pyaes.AESModeOfOperationCBC(key, iv=start),
    "CFB": lambda key: pyaes.AESModeOfOperationCFB(key, iv=start, segment_size=8),
    "OFB": lambda key: pyaes.AESModeOfOperationOFB(key, iv=start),
    "CTR": lambda key: pyaes.AESModeOfOperationCTR(key, counter=pyaes.Counter(2**100)),
}


def feed(feeder, data):
    chunks = [feeder.feed(data[at : at + 1000]) for at in range(0, len(data), 1000)]
    return b"".join(chunks) + feeder.feed()


for size in (16, 24, 32):
    key = bytes(range(size))
    for name, mode in MODES.items():
        secret = feed(pyaes.Encrypter(mode(key)), message)
        plain = feed(pyaes.Decrypter(mode(key)), secret)
        print(name, size, secret[:16].hex(), hashlib.md5(secret).hexdigest(), plain == message)
try:
    pyaes.AES(b"short")
except ValueError as error:
    print(error)
