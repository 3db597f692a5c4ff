from types import TracebackType

def locate(
    tb: TracebackType, /
) -> tuple[list[str], int, int, int, int, tuple[int, int, int, int] | None, bool]: ...
