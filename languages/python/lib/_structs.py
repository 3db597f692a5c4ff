"""Tuples with named fields, and the ones that `sys` has."""

import _twpy


class Struct(tuple):  # type: ignore[type-arg]
    """A subclass lists its fields in `__match_args__`."""

    __slots__ = ()
    __match_args__: tuple[str, ...] = ()

    def __init_subclass__(cls) -> None:
        for index, name in enumerate(cls.__match_args__):
            setattr(cls, name, property(lambda self, index=index: self[index]))  # type: ignore[misc]

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in zip(self.__match_args__, self))
        return f"{type(self).__module__}.{type(self).__name__}({fields})"


def _struct(name: str, /, **fields: object) -> Struct:
    body = {"__match_args__": tuple(fields), "__module__": "sys", "__slots__": ()}
    made: Struct = type(name, (Struct,), body)(fields.values())
    return made


class SimpleNamespace:
    __module__ = "types"

    __init__ = _twpy.fill_namespace

    def __repr__(self) -> str:
        name = "namespace" if type(self) is SimpleNamespace else type(self).__name__
        if id(self) in _being_shown:
            return f"{name}(...)"
        _being_shown.add(id(self))
        try:
            return f"{name}({', '.join(f'{key}={value!r}' for key, value in vars(self).items())})"
        finally:
            _being_shown.discard(id(self))

    def __eq__(self, other: object) -> bool:
        return vars(self) == vars(other) if isinstance(other, SimpleNamespace) else NotImplemented

    def __replace__(self, /, **changes: object) -> SimpleNamespace:
        return type(self)(**vars(self) | changes)


_being_shown: set[int] = set()

version_info = _struct("version_info", major=3, minor=15, micro=0, releaselevel="final", serial=0)
implementation = SimpleNamespace(name="twpy", cache_tag=None, version=version_info, hexversion=0x030F00F0)
float_info = _struct(
    "float_info",
    max=1.7976931348623157e308,
    max_exp=1024,
    max_10_exp=308,
    min=2.2250738585072014e-308,
    min_exp=-1021,
    min_10_exp=-307,
    dig=15,
    mant_dig=53,
    epsilon=2.0**-52,
    radix=2,
    rounds=1,
)
int_info = _struct(
    "int_info", bits_per_digit=64, sizeof_digit=8, default_max_str_digits=4300, str_digits_check_threshold=640
)
hash_info = _struct("hash_info", width=64, modulus=2**61 - 1, inf=314159, nan=0, imag=1000003)
flags = _struct("flags", **_twpy.flags())
