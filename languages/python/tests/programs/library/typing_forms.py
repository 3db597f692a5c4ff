# ruff: noqa: PYI016, PYI062, UP006, UP007, UP045
import typing as t


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


T = t.TypeVar("T")
P = t.ParamSpec("P")
Ts = t.TypeVarTuple("Ts")
for hint in [
    t.Any,
    t.List[int],
    t.Dict[str, t.List[T]][int],
    t.Optional["Node"],
    t.Union[int, t.Union[str, int], None],
    t.Tuple[int, ...],
    t.Tuple[int, *Ts][str, bytes],
    t.Callable[[int, str], None],
    t.Callable[..., T],
    t.Callable[t.Concatenate[int, P], T][[str], bool],
    t.Literal[1, True, "a", 1],
    t.Annotated[t.Annotated[T, 1], "b"][int],
    t.ClassVar[int],
    t.Generator[int],
    t.Iterable[int] | None,
    t.DefaultDict[str, int],
    t.IO[str],
]:
    print(hint, t.get_origin(hint), t.get_args(hint))

print(t.List[int] == t.List[int], t.List[int] == list[int], t.Literal[1, 2] == t.Literal[2, 1])
print(isinstance([], t.List), isinstance(len, t.Callable), issubclass(dict, t.Mapping))
attempt(lambda: isinstance([], t.List[int]))
attempt(lambda: t.List())
attempt(lambda: t.Dict[int])
attempt(lambda: t.Optional[int, str])
attempt(lambda: t.assert_never(3))

UserId = t.NewType("UserId", int)
print(UserId, UserId(3), UserId.__supertype__, t.cast(str, 1), t.TYPE_CHECKING)


@t.overload
def double(x: int) -> int: ...
@t.overload
def double(x: str) -> str: ...
@t.final
def double(x: "t.Annotated[int, 1]", rest: list["UserId"] = ()) -> None:
    return x * 2


print(double(2), len(t.get_overloads(double)), double.__final__)
print(t.get_type_hints(double), t.get_type_hints(double, include_extras=True)["x"])
