"""Each theme's colours and props, from `art/themes.toml`."""

import tomllib
from functools import cache
from typing import Any, Literal

import msgspec
from msgspec import Struct

from ..palette import CHROME, CYAN, GREEN, INK, NAMES, SKIN, STEEL, TEAL, WHITE, YELLOW, Colour, mix
from ..sheets import ART

Place = Literal["wall", "floor", "ceiling", "roof", "facade", "buried"]

_PLAIN = "streets"


class Prop(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    place: Place
    chance: float
    grid: tuple[int, int] = (1, 1)
    apart: int = 0  # tiles from the next of its kind
    watches: bool = False  # its frames look ahead, left, ahead and right, to follow the player


class Theme(Struct, frozen=True, eq=False, forbid_unknown_fields=True):
    sky: tuple[Colour, Colour, Colour]  # from the top down
    haze: Colour  # of the furthest buildings
    orb: Colour  # the sun or moon
    buildings: Literal["towers", "stacks", "racks"]
    weather: Literal["rain", "embers", "motes"]
    stone: Colour  # concrete
    gloom: Colour  # what solids are multiplied by, deep inside
    edge: Colour  # the light along concrete that can be stood on
    wall: str  # the back wall's picture
    shade: Colour  # of back walls and props
    neons: tuple[Colour, Colour]
    props: tuple[Prop, ...]
    thin_walls: str = "thin"  # their pictures are this, then `_concrete` or `_metal`
    dawn: Colour = mix(TEAL, CHROME, 0.3)  # its shade once it is free
    free: bool = False  # of PULSE

    def shaded(self, strength: float) -> Colour:
        return mix(INK, self.shade, strength)


@cache
def themes() -> dict[str, Theme]:
    tables = tomllib.loads((ART / "themes.toml").read_text(encoding="utf-8"))
    for table in tables.values():
        for key in ("haze", "orb", "stone", "gloom", "edge", "shade", "dawn"):
            if key in table:
                table[key] = _colour(table[key])
        for key in ("sky", "neons"):
            table[key] = list(map(_colour, table[key]))
    return msgspec.convert(tables, dict[str, Theme])


def theme_named(name: str) -> Theme:
    """A theme that has no table yet looks like the streets."""
    return themes().get(name) or themes()[_PLAIN]


@cache
def freed(theme: Theme) -> Theme:
    """The same district at dawn, with PULSE gone."""
    return msgspec.structs.replace(
        theme,
        free=True,
        sky=(mix(STEEL, theme.sky[0], 0.25), mix(TEAL, SKIN, 0.3), mix(SKIN, YELLOW, 0.35)),
        haze=mix(mix(STEEL, SKIN, 0.3), theme.haze, 0.15),
        orb=mix(YELLOW, WHITE, 0.6),
        weather="embers",
        stone=mix(theme.stone, SKIN, 0.12),
        gloom=mix(mix(STEEL, SKIN, 0.3), theme.gloom, 0.3),
        edge=mix(YELLOW, WHITE, 0.4),
        shade=theme.dawn,
        neons=(mix(GREEN, CYAN, 0.3), YELLOW),
    )


def _colour(written: Any) -> Colour:
    if isinstance(written, str):
        return NAMES[written]
    start, end, share = written
    return mix(NAMES[start], NAMES[end], share)
