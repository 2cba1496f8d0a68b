"""Edits that may keep a player in rounds: metal where they are lost, more of them, a reclaimer."""

import math
from collections import Counter
from collections.abc import Iterator

from rogue_env.level.drawing import Cell, cell_of

from ..playtest.episode import LostRound
from .edits import Edit, painted
from .site import AIR, Site

_PLATES = 1, 2, 4, 8  # tiles of metal, each size taking in the last
_RECLAIMER = 4.0  # its weight: with one, no round is lost for good
_INTO = 0.3  # tiles past the face that a round met


def more_rounds(site: Site) -> Iterator[Edit]:
    losses = [round_ for episode in site.episodes() if episode.dry for round_ in episode.lost]
    losses += (
        round_
        for episode in site.episodes()
        if episode.outcome == "locked_out" and not episode.dry
        for round_ in episode.lost
    )
    own = site.level.magazine
    sizes = {own + 1, own + 2, 2 * own + 2, site.report.regular_magazine or 0}
    magazines = [
        Edit(f"a magazine of {size}", keys=((("magazine",), size),), weight=0.5 + size - own)
        for size in sorted(sizes)
        if own < size <= 99
    ]
    metal = list(_metal(site, losses))
    reclaimers = list(_reclaimers(site))
    yield from (*metal[:2], *magazines[:1], *reclaimers[:1], *metal[2:], *magazines[1:])
    yield from (*_backstops(site, losses), *reclaimers[1:])


def _metal(site: Site, losses: list[LostRound]) -> Iterator[Edit]:
    graves = Counter(cell for round_ in losses if (cell := _grave(site, round_)))
    for size in sorted({min(size, len(graves)) for size in _PLATES} - {0}):
        yield painted("metal at {}", [cell for cell, _ in graves.most_common(size)], "M")


def _grave(site: Site, round_: LostRound) -> Cell | None:
    """The concrete that buried it."""
    dx, dy = round_.x - round_.fired_x, round_.y - round_.fired_y
    if round_.cause != "buried" or not (dx or dy):
        return None
    scale = _INTO / math.hypot(dx, dy)
    return next(iter(site.near((round_.x + dx * scale, round_.y + dy * scale), 1, "#")), None)


def _backstops(site: Site, losses: list[LostRound]) -> Iterator[Edit]:
    """A block of metal on the floor, wherever most of the level shots that hit nothing fly by."""
    flights = [
        {(col, math.floor(shot.y)) for col in _last_half(shot.fired_x, shot.x)}
        for shot in losses
        if shot.cause == "burnt_out" and abs(shot.y - shot.fired_y) < 0.5
    ]
    blocks: list[Cell] = []
    while flights and len(blocks) < 3:
        passed = Counter(c for flight in flights for c in sorted(flight) if site.is_free_floor(*c))
        if not passed:
            break
        blocks.append(passed.most_common(1)[0][0])
        flights = [flight for flight in flights if blocks[-1] not in flight]
        yield painted("a metal backstop at {}", blocks, "M")
    pits = Counter(math.floor(shot.x) for shot in losses if shot.cause == "pit")
    for col, _ in pits.most_common(1):
        if hole := site.run_of((col, site.level.height - 1), (1, 0), AIR):
            yield painted("a floor across {}", hole, "#")


def _last_half(start: float, end: float) -> range:
    """Of a flight, in columns. The target stood in the first."""
    low, high = sorted([(start + end) / 2, end])
    return range(math.ceil(low), math.floor(high))


def _reclaimers(site: Site) -> Iterator[Edit]:
    """Where the win fires, the last shot first, and then where players are locked out."""
    win = site.report.replay
    shots = [(e["x"], e["y"]) for e in (win.events if win else ()) if e["type"] == "Fired"]
    ends = Counter(cell_of(e.end) for e in site.episodes() if e.outcome == "locked_out")
    places = [*shots[:-4:-1], *(cell for cell, _ in ends.most_common(2))]
    for cell in dict.fromkeys(filter(None, (site.floor_near(place, 6) for place in places))):
        yield painted("a reclaimer at {}", [cell], "V", _RECLAIMER)
