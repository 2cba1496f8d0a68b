"""Tile codes. They are ordered so that a sweep can classify a tile with one comparison."""

from typing import Final

EMPTY: Final = 0
SPIKES: Final = 1
ONE_WAY: Final = 2
# Wedges, named for the corner that is filled.
SLOPE_SE: Final = 3
SLOPE_SW: Final = 4
DEFLECTOR_SE: Final = 5
DEFLECTOR_SW: Final = 6
DEFLECTOR_NW: Final = 7
DEFLECTOR_NE: Final = 8
# Whole tiles.
CONCRETE: Final = 9
METAL: Final = 10
THIN_CONCRETE: Final = 11
THIN_METAL: Final = 12

LEGEND: Final = {
    ".": EMPTY,
    " ": EMPTY,
    "^": SPIKES,
    "=": ONE_WAY,
    "/": SLOPE_SE,
    "\\": SLOPE_SW,
    "J": DEFLECTOR_SE,
    "L": DEFLECTOR_SW,
    "F": DEFLECTOR_NW,
    "T": DEFLECTOR_NE,
    "#": CONCRETE,
    "M": METAL,
    "|": THIN_CONCRETE,
    "I": THIN_METAL,
}

# Each wedge's filled corner: whether it is on the right, and whether it is at the bottom.
WEDGES: Final = {
    SLOPE_SE: (True, True),
    SLOPE_SW: (False, True),
    DEFLECTOR_SE: (True, True),
    DEFLECTOR_SW: (False, True),
    DEFLECTOR_NW: (False, False),
    DEFLECTOR_NE: (True, False),
}
RAMPS: Final = frozenset({SLOPE_SE, SLOPE_SW, DEFLECTOR_SE, DEFLECTOR_SW})
FLAT_TOPS: Final = frozenset(
    {ONE_WAY, DEFLECTOR_NW, DEFLECTOR_NE, *range(CONCRETE, THIN_METAL + 1)}
)
METALS: Final = frozenset(
    {DEFLECTOR_SE, DEFLECTOR_SW, DEFLECTOR_NW, DEFLECTOR_NE, METAL, THIN_METAL}
)
THIN: Final = frozenset({THIN_CONCRETE, THIN_METAL})
SOLIDS: Final = frozenset(range(ONE_WAY + 1, THIN_METAL + 1))
