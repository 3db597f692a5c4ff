class Caseless(str):
    def __eq__(self, other):
        return self.lower() == other.lower()

    def __hash__(self):
        return hash(self.lower())


key = Caseless("HeLLo")
print(key == "hello", "HELLO" == key, key != "hello", key in ["x", "HELLO"])
print({"hello": 1}[key], {key: 2}["hello"], key in {"hello"}, key < "a")


def checksum(count):
    total = 0
    table = {"a": 1, "b": 2}
    for i in range(count):
        letter = "ab"[i % 2]
        total = (
            total * 31 + (table[Caseless(letter.upper()) if i > 450 else letter])
        ) % 1000000007
    return total


print(checksum(600))
