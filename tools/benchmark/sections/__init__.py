"""Each module here is one section: `measure(levels)` yields its rows."""

from importlib import import_module

from ..result import Result


def rows_of(name: str, levels: list[str]) -> list[Result]:
    return list(import_module(f".{name}", __name__).measure(levels))
