def typed(a: int, /, b: "text" = 1, *c: float, d: list[int] = None, **e: int | None) -> None:
    local: undefined = 1
    return local


print(sorted(typed.__annotations__.items()), typed(0))
print((lambda: 0).__annotations__)


class Record:
    name: str
    size: int = 3
    (ignored): int = 4
    __private: bytes
    if size > 5:
        skipped: int
    else:
        taken: float


class Child(Record):
    pass


print(Record.__annotations__, Child.__annotations__)
print(hasattr(Record, "name"), Record.size, Record.ignored)
typed.__annotations__ = {"x": 1}
print(typed.__annotations__, typed.__annotate__)
