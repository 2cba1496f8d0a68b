"""Finds a level by name or path, and reads it."""

import json
import os
import re
import tomllib
import warnings
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from rogue_env.choices import match
from rogue_env.files import user_path

from .assemble import assemble
from .errors import LevelError, LevelWarning
from .model import Level
from .proofread import check_slopes, why_not_toml
from .rules import rules_of
from .schema import LevelFile, check_format
from .source import Source
from .tables import convert

if TYPE_CHECKING:
    from .maps.to_text import LevelText

MAX_BYTES = 1_000_000
TILED_SUFFIXES = ".tmx", ".tmj", ".json"
LDTK_SUFFIX = ".ldtk"

LevelRef = str | os.PathLike[str] | Source

_ROOT = Path(__file__).resolve().parents[2]
LEVELS_DIR = _ROOT / ("rogue_levels" if (_ROOT / "rogue_levels").is_dir() else "levels")


def campaign() -> list[str]:
    """The names of the campaign's levels in play order, the tutorial first."""
    return _names_in("")


def classic() -> list[str]:
    """The first campaign. Its names mean these maps for good."""
    return _names_in("classic")


def trials() -> list[str]:
    return _names_in("trials")


def secret_levels() -> list[str]:
    return _names_in("secret")


def _names_in(folder: str) -> list[str]:
    return sorted(path.stem for path in (LEVELS_DIR / folder).glob("*.toml"))


def _shipped() -> dict[str, Path]:
    folders = "", "classic", "trials", "secret"
    return {name: LEVELS_DIR / at / f"{name}.toml" for at in folders for name in _names_in(at)}


def level_path(level: str | os.PathLike[str]) -> Path:
    """A shipped level's name comes before a file's, and that before the name in another case."""
    shipped = _shipped()
    name, path = match(level, shipped), user_path(split_ldtk(level)[0])
    return shipped[name] if name and (name == level or not path.is_file()) else path


def split_ldtk(level: str | os.PathLike[str]) -> tuple[str, str]:
    """The project and the level of "world.ldtk:Name". Anything else has no second part."""
    text = os.fspath(level)
    found = re.fullmatch(rf"(.*\{LDTK_SUFFIX}):([^:]*)", text, re.I | re.S)
    return (found[1], found[2]) if found and not user_path(text).is_file() else (text, "")


def is_a_map(path: Path) -> bool:
    """Whether it is an editor's file, and not a level's own text."""
    return path.suffix.lower() in (*TILED_SUFFIXES, LDTK_SUFFIX)


def level_files(level: str | os.PathLike[str]) -> list[Path]:
    """All that it is read from, as far as reading gets: a map may have tilesets and the like."""
    if not is_a_map(path := level_path(level)):
        return [path]
    from .maps.read import read_sheet
    from .maps.sheet import Files

    files = Files()
    with suppress(LevelError):
        read_sheet(path, split_ldtk(level)[1], files)
    return list(dict.fromkeys(files.paths))


def load_level(level: LevelRef, tuning: Mapping[str, Any] | None = None) -> Level:
    """Load a shipped level by name, or any level file. `tuning` overrides its own table."""
    if isinstance(level, Source):
        source = level
    else:
        path = level_path(level)
        source = _read_map(path, split_ldtk(level)[1]) if is_a_map(path) else _read(path)
    if tuning:
        try:
            # Sweeps hand over numpy's numbers.
            overrides = json.dumps(dict(tuning), sort_keys=True, default=lambda n: n.item())
        except (AttributeError, TypeError, ValueError):
            raise LevelError(f"{source.file}: tuning must map names to numbers") from None
        source = msgspec.structs.replace(source, tuning=overrides)
    built = build_level(source)
    if not isinstance(level, Source):
        for warning in built.warnings:
            warnings.warn(f"{source.file}: {warning}", LevelWarning, stacklevel=1)
    return built


@lru_cache(maxsize=32)
def build_level(source: Source) -> Level:
    try:
        file = parse_level(source.text)
        return assemble(source, file, rules_of(file, json.loads(source.tuning)))
    except LevelError as error:
        raise LevelError(f"{source.file}: {error}") from None


def _read(path: Path) -> Source:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        names = ", ".join([*campaign(), *classic()])
        raise LevelError(f"{path}: no such file, and not a campaign level ({names})") from None
    except OSError as error:
        raise LevelError(f"{path}: cannot be read: {error.strerror}") from None
    return _decoded(str(path), data)


def _decoded(path: str, data: bytes) -> Source:
    if len(data) > MAX_BYTES:
        raise LevelError(f"{path}: the file is too large; the limit is 1 MB")
    try:
        text = data.decode("utf-8-sig")
        check_slopes(text)  # only in a file: a replay's level stays what it was
    except UnicodeDecodeError:
        raise LevelError(f"{path}: the encoding is not UTF-8; save the file as UTF-8") from None
    except LevelError as error:
        raise LevelError(f"{path}: {error}") from None
    return Source(path, text)


def text_source(name: str, text: str) -> Source:
    """Checked as a file is."""
    if not isinstance(text, str):
        raise LevelError(f"{name}: a level's text must be a str, not {type(text).__name__}")
    source = _decoded(name, text.encode(errors="surrogatepass"))
    for warning in build_level(source).warnings:
        warnings.warn(f"{name}: {warning}", LevelWarning, stacklevel=1)
    return source


def _read_map(path: Path, name: str) -> Source:
    """Its text is what `convert` would write, so replays and workers need no editor's file."""
    from .maps.read import level_text, read_sheet  # only now: most programs never need them
    from .maps.sheet import Files

    file = f"{path}:{name}" if name else str(path)
    try:
        sheet = read_sheet(path, name, Files())
        drawn = level_text(sheet)
    except LevelError as error:
        raise LevelError(f"{file}: {error}") from None
    source = drawn_source(file, drawn)
    for remark in sheet.remarks:
        warnings.warn(f"{file}: {remark}", LevelWarning, stacklevel=1)
    return source


def drawn_source(file: str, drawn: "LevelText") -> Source:
    """Checked, with any mistake told in the editor's terms."""
    try:
        return build_level(Source(file, drawn.text)).source
    except LevelError as error:
        raise LevelError(drawn.in_editors_terms(str(error))) from None


def parse_level(text: str) -> LevelFile:
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise LevelError(why_not_toml(text, error)) from None
    check_format(next((table[key] for key in table if match(key, ["format"])), None))
    return convert(table, LevelFile)
