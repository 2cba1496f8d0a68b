"""A level's picture, and what the page draws over it. Episodes are pooled by tile, so the size
of it all depends on the level and hardly on how often it was played."""

import base64
import io
import math
from collections.abc import Iterable
from statistics import fmean
from typing import Any, NamedTuple

from PIL import Image

from rogue_env.level.model import Level
from rogue_env.level.track import Point
from rogue_env.planning.itinerary import reach

from ..playtest.episode import Episode
from ..playtest.report import LevelReport
from ..preview.level_map import LevelMap, Stroke, fitting_scale
from ..preview.map_icons import icon
from .wording import OUTCOMES, cause_name

_FINEST_SCALE = 48  # pixels to a tile: a small level is looked at closely
_SMALL_PIXELS = 1_500_000
_MOST_MARKS = 600  # of one kind, for one player
_MOST_FLIGHTS = 120
_ICON_PIXELS = 32


class Picture(NamedTuple):
    address: str
    icons: dict[str, str]  # the key to it: an address for each name
    strokes: list[Stroke]


def data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def _png(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "png")
    return data_address("image/png", file.getvalue())


def picture(level: Level) -> Picture:
    fine = min(_FINEST_SCALE, math.isqrt(_SMALL_PIXELS // (level.width * level.height)))
    chart = LevelMap(level, max(fitting_scale(level), fine))
    chart.draw_terrain()
    chart.draw_things()
    icons = {name: _png(icon(name, _ICON_PIXELS)) for name in sorted(chart.icons)}
    few_colours = chart.image.quantize(dither=Image.Dither.NONE)
    return Picture(_png(few_colours), icons, list(chart.strokes))


def overlays(report: LevelReport, level: Level) -> dict[str, Any]:
    return {
        "width": level.width,
        "height": level.height,
        "start": level.start,
        "route": report.route if report.verdict == "solved" else _furthest_try(report),
        "unreached": _unreached(level),
        "players": [_marks(episodes, level) for episodes in report.episodes.values()],
        "backstops": [
            {"name": b.enemy, "x": b.x, "y": b.y, "back": b.comes_back_from, "lost": b.lost_from}
            for b in report.backstops
        ],
    }


def _furthest_try(report: LevelReport) -> list[Point]:
    """An unsolved level's `route` ends in a guess, which is not drawn."""
    return report.replay.path if report.replay else []


def _unreached(level: Level) -> list[tuple[int, int]]:
    graph, reached = reach(level, risky=True)
    floor = set(filter(graph.is_safe_floor, graph.nodes())) - reached
    return [(col, row) for col, row in map(graph.cell, sorted(floor)) if row >= 0]


def _marks(episodes: list[Episode], level: Level) -> dict[str, list[list[Any]]]:
    def inside(x: float, y: float) -> Point:  # what falls into a pit is marked at its mouth
        return x, min(y, level.height - 0.5)

    wounds = [wound for episode in episodes for wound in episode.wounds]
    lost = [round_ for episode in episodes for round_ in episode.lost]
    ends = [episode for episode in episodes if episode.outcome not in ("won", "died")]
    return {
        "deaths": _pool((w.cause, inside(w.x, w.y)) for w in wounds if w.fatal),
        "hits": _pool((w.cause, inside(w.x, w.y)) for w in wounds if not w.fatal),
        "stops": _pool((OUTCOMES[episode.outcome], inside(*episode.end)) for episode in ends),
        "fired": _pool((r.cause, (r.fired_x, r.fired_y)) for r in lost),
        "lost": _pool((r.cause, inside(r.x, r.y)) for r in lost),
        "flights": _pool(("", (r.fired_x, r.fired_y, *inside(r.x, r.y))) for r in lost)[
            :_MOST_FLIGHTS
        ],
    }


def _pool(events: Iterable[tuple[str, tuple[float, ...]]]) -> list[list[Any]]:
    """Rows of a cause, a count and the mean place, for each tile. The commonest come first."""
    cells: dict[tuple[Any, ...], list[tuple[float, ...]]] = {}
    for cause, place in events:
        cells.setdefault((cause, *map(math.floor, place)), []).append(place)
    commonest = sorted(cells.items(), key=lambda cell: -len(cell[1]))[:_MOST_MARKS]
    return [
        [cause_name(key[0]), len(places), *(round(fmean(a), 2) for a in zip(*places, strict=True))]
        for key, places in commonest
    ]
