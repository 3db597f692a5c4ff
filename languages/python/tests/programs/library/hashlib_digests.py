import hashlib
import io


def attempt(*actions):
    for action in actions:
        try:
            print(repr(action()))
        except Exception as error:
            print(f"{type(error).__name__}: {error}")


for name in sorted(hashlib.algorithms_guaranteed):
    first = hashlib.new(name, b"a")
    second = first.copy()
    second.update(bytearray(200))
    size = [8] * name.startswith("shake")
    print(second.name, first.digest_size, first.block_size, second.hexdigest(*size), first.digest(*size)[:4])
attempt(
    hashlib.blake2b(b"x", digest_size=9, key=b"k", salt=b"s", person=b"p").hexdigest,
    hashlib.blake2s(key=b"k").hexdigest, hashlib.md5(usedforsecurity=False).hexdigest,
    lambda: hashlib.pbkdf2_hmac("sha1", b"p" * 70, b"salt", 3, 25).hex(),
    hashlib.file_digest(io.BytesIO(b"abc"), "sha256").hexdigest,
    lambda: hashlib.md5("a"), lambda: hashlib.md5(1), lambda: hashlib.new("x"),
    lambda: hashlib.blake2s(digest_size=33), lambda: hashlib.blake2s(salt=bytes(9)),
)
