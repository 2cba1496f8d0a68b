"""What the page says of the tile under the pointer."""

from itertools import groupby
from typing import Any

from rogue_env.level import tiles
from rogue_env.level.model import Level

_THIN = "A dash or a rail shot passes through."
_NOTES = {
    **{
        code: ("deflector", "It turns a round aside.")
        if code in tiles.METALS
        else ("slope", "Concrete, which can be walked up.")
        for code in tiles.WEDGES
    },
    tiles.SPIKES: ("spikes", "They hurt."),
    tiles.ONE_WAY: ("one-way platform", "The player jumps up through it, and rounds pass through."),
    tiles.CONCRETE: ("concrete", "It buries a round that has not bounced."),
    tiles.METAL: ("metal", "A round bounces off it."),
    tiles.THIN_CONCRETE: ("thin concrete", _THIN),
    tiles.THIN_METAL: ("thin metal", _THIN),
}


def terrain_notes(level: Level) -> dict[str, Any]:
    """Each row is runs of a tile's code and a length. Code 0 in the last row is a pit's mouth."""
    return {
        "rows": [[(code, len(list(run))) for code, run in groupby(row)] for row in level.tiles],
        "notes": _NOTES,
        "pit": ("pit", "Whatever falls in is out of play."),
    }
