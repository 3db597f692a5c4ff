from dataclasses import InitVar, dataclass, field, fields
from typing import ClassVar, NamedTuple, NotRequired, TypedDict, get_type_hints


@dataclass
class Tree:
    empty: ClassVar[Tree | None] = None
    value: int
    parent: Tree | None = None
    children: list[Tree] = field(default_factory=list)
    seed: InitVar[Later] = None


class Link(NamedTuple):
    head: Later
    tail: Link | None = None


class Record(TypedDict):
    first: Later
    second: NotRequired[Record]


class Later:
    pass


print(Tree(1, Tree(2)), [each.name for each in fields(Tree)], fields(Tree)[0].type)
print(get_type_hints(Tree)["children"], Tree.__annotations__["parent"])
print(Link(1, Link(2)), Link.__annotations__)
print(Record.__required_keys__, Record.__optional_keys__, get_type_hints(Record))
