"""The symbols of a level's map. They differ by shape or pattern as well as by colour."""

from collections.abc import Callable
from functools import cache

from PIL import Image, ImageDraw

from rogue_env.level import tiles
from rogue_env.level.barrels import BARRELS
from rogue_env.level.cast import CAST
from rogue_env.level.items import ITEMS

from .lettering import font

AIR = "#0d1020"
PAPER = "#07080f"
INK = "#e8ecf8"
CONCRETE = "#363a4d"
CONCRETE_EDGE = "#6d728c"
METAL = "#2d6688"
METAL_EDGE = "#8fdcff"
LEDGE = "#b9a67e"
HAZARD = "#ff4d5e"
FLESH = "#ff8fc7"
WIRING = "#ffb03b"
GOOD = "#4be38f"
GEAR = "#c49bff"
SUPPLY = "#3fd8d8"

TILE_ICONS = {
    tiles.SPIKES: "spikes",
    tiles.ONE_WAY: "one-way",
    tiles.SLOPE_SE: "slope",
    tiles.SLOPE_SW: "slope sw",
    tiles.DEFLECTOR_SE: "deflector",
    tiles.DEFLECTOR_SW: "deflector sw",
    tiles.DEFLECTOR_NW: "deflector nw",
    tiles.DEFLECTOR_NE: "deflector ne",
    tiles.CONCRETE: "concrete",
    tiles.METAL: "metal",
    tiles.THIN_CONCRETE: "thin concrete",
    tiles.THIN_METAL: "thin metal",
}

_SIZE = 64  # icons are drawn this large, then shrunk
_Pen = ImageDraw.ImageDraw


@cache
def icon(name: str, size: int) -> Image.Image:
    """A tile, a fixture, a barrel or a kind of enemy."""
    image = Image.new("RGBA", (_SIZE, _SIZE))
    pen = ImageDraw.Draw(image)
    if name in CAST:
        _enemy(pen, name)
    elif name in BARRELS:
        _gear(pen, BARRELS[name].char)
    elif name in _PAINTERS:
        _PAINTERS[name](pen)
    else:  # a level's own barrel goes by its initial
        _gear(pen, ITEMS[name].char if name in ITEMS else name[0].upper())
    return image.resize((size, size), Image.Resampling.BOX)


def _letter(pen: _Pen, char: str, colour: str = AIR) -> None:
    left, top, right, bottom = pen.textbbox((0, 0), char, font(50))
    at = (_SIZE - left - right) / 2, (_SIZE - top - bottom) / 2
    pen.text(at, char, colour, font(50), stroke_width=1)


def _enemy(pen: _Pen, kind: str) -> None:
    row = CAST[kind]
    if not row.hostile:
        pen.ellipse((0, 0, 63, 63), AIR, INK, 6)
        _letter(pen, row.char, INK)
        return
    if row.body == "flesh":
        pen.ellipse((0, 0, 63, 63), FLESH)
    else:
        pen.rounded_rectangle((1, 1, 62, 62), 8, METAL_EDGE if row.body == "metal" else HAZARD)
    _letter(pen, row.char or kind[0])


def _gear(pen: _Pen, char: str) -> None:
    pen.regular_polygon((32, 32, 35), 6, fill=GEAR)
    _letter(pen, char)


def _badge(pen: _Pen, char: str, colour: str) -> None:
    pen.rounded_rectangle((0, 0, 63, 63), 10, colour)
    _letter(pen, char)


def _concrete(pen: _Pen) -> None:
    pen.rectangle((0, 0, 63, 63), CONCRETE)
    for x, y in ((12, 14), (44, 44)):
        pen.rectangle((x, y, x + 5, y + 5), "#494e66")


def _metal(pen: _Pen) -> None:
    pen.rectangle((0, 0, 63, 63), METAL)
    for shift in (-32, 0, 32, 64):
        pen.line((shift - 8, 72, shift + 72, -8), "#3d7fa6", 6)


def _wedge(code: int) -> Callable[[_Pen], None]:
    right, bottom = tiles.WEDGES[code]
    x, y = 63 * right, 63 * bottom
    face = [(63 - x, y), (x, 63 - y)]
    body, edge = (METAL, INK) if code in tiles.METALS else (CONCRETE, CONCRETE_EDGE)

    def paint(pen: _Pen) -> None:
        pen.polygon([(x, y), *face], body)
        pen.line(face, edge, 8)

    return paint


def _thin(pen: _Pen, colour: str) -> None:
    for x in (8, 27, 46):
        pen.rectangle((x, 0, x + 9, 63), colour)


def _spikes(pen: _Pen) -> None:
    for x in (0, 32):
        pen.polygon([(x, 63), (x + 16, 14), (x + 32, 63)], HAZARD)


def _one_way(pen: _Pen) -> None:
    pen.rectangle((0, 0, 63, 10), LEDGE)
    for x in (10, 42):
        pen.rectangle((x, 10, x + 10, 22), LEDGE)


def _door(pen: _Pen) -> None:
    pen.rectangle((0, 0, 63, 63), "#5c3d10")
    for y in (8, 40):
        pen.rectangle((0, y, 63, y + 14), WIRING)


def _marked_door(char: str, colour: str) -> Callable[[_Pen], None]:
    def paint(pen: _Pen) -> None:
        pen.rectangle((0, 0, 63, 63), "#5c3d10")
        for x in (0, 54):
            pen.rectangle((x, 0, x + 9, 63), colour)
        _letter(pen, char, colour)

    return paint


def _crumbling(pen: _Pen) -> None:
    for x, y in ((2, 0), (34, 0), (14, 26), (46, 30)):
        pen.rectangle((x, y, x + (10 if y else 24), y + (8 if y else 18)), "#e08a5a")


def _plate(pen: _Pen) -> None:
    pen.rectangle((0, 48, 63, 63), WIRING)
    pen.polygon([(16, 16), (47, 16), (32, 40)], WIRING)


def _hatch(pen: _Pen) -> None:
    pen.rounded_rectangle((2, 2, 61, 80), 22, "#3a1420", HAZARD, 8)
    pen.rectangle((28, 6, 35, 63), HAZARD)


def _canister(pen: _Pen) -> None:
    pen.rounded_rectangle((8, 0, 55, 63), 12, HAZARD)
    pen.polygon([(32, 8), (46, 42), (32, 54), (18, 42)], "#fff06a")


def _supply(pen: _Pen) -> None:
    pen.line([(3, 20), (3, 60), (60, 60), (60, 20)], SUPPLY, 8)


def _call_point(pen: _Pen) -> None:
    pen.rectangle((28, 26, 35, 63), SUPPLY)
    for inset in (0, 14):
        pen.arc((inset, inset, 63 - inset, 63 - inset), 200, 340, SUPPLY, 7)


def _checkpoint(pen: _Pen) -> None:
    pen.rectangle((10, 0, 17, 63), INK)
    pen.polygon([(18, 0), (62, 18), (18, 38)], SUPPLY)


def _fragment(pen: _Pen) -> None:
    pen.polygon([(32, 0), (58, 32), (32, 63), (6, 32)], AIR, GEAR, 8)
    pen.ellipse((26, 26, 37, 37), INK)


def _crate(pen: _Pen, body: str, edge: str) -> None:
    pen.rectangle((2, 2, 61, 61), body, edge, 7)
    pen.line((4, 4, 59, 59), edge, 6)
    pen.line((4, 59, 59, 4), edge, 6)


def _medkit(pen: _Pen, body: str | None, cross: str) -> None:
    if body:
        pen.rounded_rectangle((0, 0, 63, 63), 10, body)
    pen.rectangle((24, 8, 39, 55), cross)
    pen.rectangle((8, 24, 55, 39), cross)


def _target(pen: _Pen) -> None:
    pen.ellipse((0, 0, 63, 63), AIR, WIRING, 9)
    pen.ellipse((21, 21, 42, 42), WIRING)


def _saw(pen: _Pen) -> None:
    for turn in (0, 45):
        pen.regular_polygon((32, 32, 33), 4, turn, HAZARD)
    pen.ellipse((23, 23, 40, 40), AIR)


def _sign(pen: _Pen) -> None:
    pen.rectangle((28, 30, 35, 63), CONCRETE_EDGE)
    pen.rectangle((6, 8, 57, 38), "#aab0c8")


def _terminal(pen: _Pen) -> None:
    pen.rectangle((6, 6, 57, 46), "#12483a", "#aab0c8", 7)
    pen.rectangle((18, 52, 45, 63), "#aab0c8")


_PAINTERS: dict[str, Callable[[_Pen], object]] = {
    **{TILE_ICONS[code]: _wedge(code) for code in tiles.WEDGES},
    "concrete": _concrete,
    "metal": _metal,
    "thin concrete": lambda pen: _thin(pen, CONCRETE_EDGE),
    "thin metal": lambda pen: _thin(pen, METAL_EDGE),
    "spikes": _spikes,
    "one-way": _one_way,
    "pit": lambda pen: pen.polygon([(6, 28), (57, 28), (32, 60)], None, HAZARD, 8),
    "door": _door,
    "lock-in door": _marked_door("L", HAZARD),
    "timed door": _marked_door("T", WIRING),
    "hand door": _marked_door("H", SUPPLY),
    "stage door": _marked_door("S", FLESH),
    "crumbling floor": _crumbling,
    "plate": _plate,
    "hatch": _hatch,
    "canister": _canister,
    "supply": _supply,
    "call point": _call_point,
    "checkpoint": _checkpoint,
    "fragment": _fragment,
    "reclaimer": lambda pen: _badge(pen, "V", "#ff48aa"),
    "crate": lambda pen: _crate(pen, CONCRETE, "#aab0c8"),
    "metal crate": lambda pen: _crate(pen, METAL, METAL_EDGE),
    "small medkit": lambda pen: _medkit(pen, None, GOOD),
    "large medkit": lambda pen: _medkit(pen, GOOD, AIR),
    "switch": lambda pen: pen.regular_polygon((32, 32, 32), 4, 45, WIRING),
    "shot-only switch": _target,
    "saw": _saw,
    "sign": _sign,
    "terminal": _terminal,
    "prompt": lambda pen: _letter(pen, "i", "#aab0c8"),
    "start": lambda pen: _badge(pen, "P", INK),
    "exit": lambda pen: _badge(pen, "X", GOOD),
}
