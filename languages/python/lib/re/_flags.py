"""The enum of the flags, which `re` imports only when it must."""

import enum


class RegexFlag(enum.IntFlag, boundary=enum.KEEP):
    __module__ = "re"

    NOFLAG = 0
    ASCII = A = 256
    IGNORECASE = I = 2
    LOCALE = L = 4
    UNICODE = U = 32
    MULTILINE = M = 8
    DOTALL = S = 16
    VERBOSE = X = 64
    DEBUG = 128

    __repr__ = enum.global_flag_repr
    __str__ = object.__str__
    _numeric_repr_ = hex  # type: ignore[assignment]
