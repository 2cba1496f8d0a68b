"""Opens a map of either editor."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import LevelError
from .interpret import interpret
from .ldtk import read_ldtk
from .sheet import Files, Sheet
from .tiled import read_tiled
from .to_text import LevelText, text_of


@contextmanager
def as_damage() -> Iterator[None]:
    """Tiled's formats have no schema to check a file against before it is used."""
    try:
        yield
    except LevelError:
        raise
    except KeyError as error:
        raise LevelError(f"the map is damaged: a part of it has no {error}") from None
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        raise LevelError(f"the map is damaged: {error}") from None


def read_sheet(path: Path, name: str, files: Files, wanted: Collection[str] = ()) -> Sheet:
    """`name` and `wanted` are as for `read_ldtk`."""
    with as_damage():
        if path.suffix.lower() == ".ldtk":
            return read_ldtk(path, name, files, wanted)
        return read_tiled(path, files)


def level_text(sheet: Sheet) -> LevelText:
    if not sheet.is_ours:
        raise LevelError(
            "it is not drawn with Last Magazine's tileset; to say what its layers and objects are, "
            "use `rogue-train convert` with --legend"
        )
    return text_of(interpret(sheet))
