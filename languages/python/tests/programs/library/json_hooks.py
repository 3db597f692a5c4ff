import json
from typing import Any


class Encoder(json.JSONEncoder):
    def default(self, o: Any) -> Any:
        return sorted(o) if isinstance(o, set) else super().default(o)


class Decoder(json.JSONDecoder):
    def __init__(self, **options: Any) -> None:
        super().__init__(object_hook=list, **options)


class Hiding(dict[str, int]):
    def items(self) -> Any:
        return [(key, value) for key, value in super().items() if key != "secret"]


class Count(int):
    def __repr__(self) -> str:
        return "Count"


class File:
    text = ""

    def write(self, text: str) -> None:
        self.text += text

    def read(self, size: int = -1) -> str:
        return self.text


print(json.dumps({"s": {2, 1}}, cls=Encoder), json.dumps([1j], default=str))
print(json.dumps([Hiding(a=1, secret=2), Count(3), {Count(4): 5}]))
file = File()
json.dump({"a": [1.5, {"b": 2}], "c": float("inf")}, file)
print(json.load(file), json.load(file, cls=Decoder), json.load(file, object_pairs_hook=tuple))
print(json.load(file, parse_float=str, parse_int=float, parse_constant=len))
