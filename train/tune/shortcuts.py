"""Edits that may put an end to cheese."""

import math
from collections.abc import Iterator

from rogue_env.level.drawing import cell_of

from ..playtest.report import Finding
from .edits import Edit, painted
from .locks import towards
from .site import AIR, Site

_LONGEST_PLUG = 12
_PLUGS = 5


def against_cheese(site: Site, finding: Finding) -> Iterator[Edit]:
    place = finding.x, finding.y
    if finding.kind == "no_shots":
        if site.level.exit_rule == "open":
            text = "an exit that opens only once every enemy is dead"
            yield Edit(text, keys=((("exit",), "clear"),), weight=4)
    elif finding.kind == "unreachable":
        world = site.end_of(None)
        yield from towards(site, world, world.cache.all_doors, place)
        yield painted("nothing at {}", [cell_of(place)], AIR, weight=4)
    elif finding.replay:
        yield from _plugs(site, finding)


def _plugs(site: Site, finding: Finding) -> Iterator[Edit]:
    """Walls and floors across the way that the replay takes, the nearest and shortest first."""
    assert finding.replay
    plugs: dict[tuple[tuple[int, int], ...], float] = {}
    for x, y in finding.replay.path:
        cell = math.floor(x), max(0, math.floor(y))
        for step in (0, 1), (1, 0):
            if 0 < len(run := site.run_of(cell, step, AIR + "=")) <= _LONGEST_PLUG:
                plugs[tuple(run)] = len(run) + math.dist(cell, (finding.x, finding.y))
    for plug in sorted(plugs, key=plugs.__getitem__)[: 2 * _PLUGS]:
        yield painted("a wall across {}", plug, "#")
