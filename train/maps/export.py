"""A level in the format that a file's extension stands for, and the files of the editors' kit."""

from pathlib import Path

from rogue_env.level.load import LDTK_SUFFIX, TILED_SUFFIXES, is_a_map, parse_level
from rogue_env.level.maps.blueprint import Blueprint
from rogue_env.level.maps.from_text import blueprint_of

from ..support.errors import UsageError
from . import art
from .ldtk_writer import ldtk_project
from .tiled_patch import patched
from .tiled_writer import TILESET_FILE, tiled_map, tileset_file

SUFFIXES = ".toml", *TILED_SUFFIXES, LDTK_SUFFIX

_STARTER = """name = "New level"
magazine = 3
map = '''
{sky}
.P..................e....M...................X..
############...#################################
############...#################################
'''
""".format(sky="\n".join(["." * 48] * 11))


def check_suffix(out: Path) -> None:
    if out.suffix.lower() not in SUFFIXES:
        raise UsageError(f"cannot tell the format of {out}; end it with {', '.join(SUFFIXES)}")


def exported(text: str, out: Path, original: Path | None = None) -> dict[Path, bytes]:
    """The level's file, and a map's picture of its tiles. If the level is an edit of the Tiled map
    `original`, that map's layers are kept where they can be."""
    if not is_a_map(out):
        return {out: text.encode()}
    blueprint = _blueprint(text)
    if out.suffix.lower() == LDTK_SUFFIX:
        data = ldtk_project(blueprint, out.stem)
    elif (
        original
        and original.suffix.lower() in TILED_SUFFIXES
        and (kept := patched(original, blueprint, out))
    ):
        return {out: kept}
    else:
        data = tiled_map(blueprint, out.suffix)
    return {out: data, out.with_name(art.FILE): art.tileset_png()}


def kit() -> dict[str, bytes]:
    """By file name."""
    starter = _blueprint(_STARTER)
    return {
        art.FILE: art.tileset_png(),
        TILESET_FILE: tileset_file(),
        "starter.tmx": tiled_map(starter, ".tmx", embeds_tileset=False),
        "starter.ldtk": ldtk_project(starter, "New_level"),
    }


def _blueprint(text: str) -> Blueprint:
    return blueprint_of(text, parse_level(text))
