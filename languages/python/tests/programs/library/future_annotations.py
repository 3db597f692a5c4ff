from __future__ import annotations

import dataclasses
import typing
from dataclasses import KW_ONLY, InitVar, dataclass
from typing import ClassVar, NamedTuple, TypedDict, get_type_hints


@dataclass
class Node:
    count: ClassVar[int] = 0
    limit: typing.ClassVar[int] = 9
    value: int
    scale: InitVar[int] = 1
    _: KW_ONLY
    next: Node | None = None

    def __post_init__(self, scale):
        self.value *= scale


class Pair(NamedTuple):
    left: Node
    right: int = 0


class Row(TypedDict):
    pair: Pair


print(annotations)
print(Node(2, 3, next=Node(1)), [(each.name, each.type) for each in dataclasses.fields(Node)])
print(Pair(None), Pair.__annotations__, get_type_hints(Pair))
print(Row.__annotations__, get_type_hints(Row))
