class Digest(bytes):
    def __new__(cls, data):
        return super().__new__(cls, data[::-1])


class Buffer(bytearray):
    def write(self, text):
        self.extend(text.encode())
        return self


digest = Digest(b"abc")
print(
    digest,
    digest[0],
    type(digest[:]),
    type(digest + b""),
    digest.decode(),
    {b"cba": 1}[digest],
)
print(Digest.fromhex("0102"), type(Digest.fromhex("")), type(bytes(digest)))
buffer = Buffer(b">").write("é")
buffer += digest
print(
    buffer,
    type(buffer).__name__,
    type(buffer[:]),
    type(buffer.copy()),
    bytes(memoryview(buffer)),
)
