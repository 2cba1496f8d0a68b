"""The pieces that one character places on a map. Barrels have a table of their own."""

from typing import NamedTuple


class ItemRow(NamedTuple):
    char: str
    behaviour: str  # a module of `sim/pieces`
    pickup: bool = True  # drawn as a thing to be taken, not as one that stands on the floor


ITEMS = {
    "small_medkit": ItemRow("+", "medkit"),
    "large_medkit": ItemRow("H", "medkit"),
    "stim": ItemRow("!", "stim"),
    "reclaimer": ItemRow("V", "reclaimer", pickup=False),
    "checkpoint": ItemRow("&", "checkpoint", pickup=False),
    "fragment": ItemRow("A", "fragment"),
}


def is_a_medkit(kind: str) -> bool:
    """`kind` may be a barrel's name, which a level can make up."""
    return kind in ITEMS and ITEMS[kind].behaviour == "medkit"
