"""Telling a floor of a Descent from any other level, given only its world."""

import re

from rogue_env.sim.world import World

_FILE = re.compile(r"descent_\d+_floor_(\d+)\.toml")


def floor_of(world: World) -> int:
    """Its number, or 0 outside a Descent."""
    found = _FILE.fullmatch(world.level.source.file)
    return int(found[1]) if found else 0
