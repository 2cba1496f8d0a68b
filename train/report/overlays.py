"""A level's picture, and what the page draws over it. Episodes are pooled by tile, so the size
of it all depends on the level and hardly on how often it was played."""

import base64
import io
import math
from collections.abc import Iterable
from itertools import pairwise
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
from .keyframes import keyframes
from .terrain_notes import terrain_notes
from .things import Thing, whose_backstops
from .wording import OUTCOMES, cause_name

_FINEST_SCALE = 48  # pixels to a tile: a small level is looked at closely
_SMALL_PIXELS = 1_500_000
_MOST_MARKS = 600  # of one kind, for one player
_MOST_FLIGHTS = 120
_MOST_PATHS = 8  # of one player
_MOST_PATH_POINTS = 2400  # in all of them
_PATH_TOLERANCE = 0.2  # tiles
_ICON_PIXELS = 48


class Picture(NamedTuple):
    address: str
    icons: dict[str, str]  # the key to it: an address for each name
    strokes: list[Stroke]


def data_address(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


def png_address(image: Image.Image) -> str:
    file = io.BytesIO()
    image.save(file, "png")
    return data_address("image/png", file.getvalue())


def picture(level: Level, things: Iterable[Thing]) -> Picture:
    """The page draws the things itself, since they move in a replay."""
    fine = min(_FINEST_SCALE, math.isqrt(_SMALL_PIXELS // (level.width * level.height)))
    chart = LevelMap(level, max(fitting_scale(level), fine))
    chart.draw_backdrop()
    names = chart.icons | {thing.icon for thing in things if thing.icon}
    icons = {name: png_address(icon(name, _ICON_PIXELS)) for name in sorted(names)}
    few_colours = chart.image.quantize(dither=Image.Dither.NONE)
    return Picture(png_address(few_colours), icons, list(chart.strokes))


def overlays(report: LevelReport, level: Level, things: list[Thing]) -> dict[str, Any]:
    enemies = whose_backstops(report.backstops, things)
    return {
        "width": level.width,
        "height": level.height,
        "start": report.start or level.start,
        "is_section": report.start is not None,
        "things": [{key: part for key, part in t._asdict().items() if part} for t in things],
        "terrain": terrain_notes(level),
        "route": report.route if report.verdict == "solved" else _furthest_try(report),
        "unreached": _unreached(level),
        "players": [
            {"name": name, "is_counted": name in report.counted, "paths": _paths(episodes)}
            | _marks(episodes, level)
            for name, episodes in report.episodes.items()
        ],
        "backstops": [
            {"name": name, "x": b.x, "y": b.y, "back": b.comes_back_from, "lost": b.lost_from}
            for b, name in zip(report.backstops, enemies, strict=True)
        ],
    }


def _furthest_try(report: LevelReport) -> list[Point]:
    """An unsolved level's `route` ends in a guess, which is not drawn."""
    return report.replay.path if report.replay else []


def _unreached(level: Level) -> list[tuple[int, int]]:
    graph, reached = reach(level, risky=True)
    floor = set(filter(graph.is_safe_floor, graph.nodes())) - reached
    return [(col, row) for col, row in map(graph.cell, sorted(floor)) if row >= 0]


def _paths(episodes: list[Episode]) -> list[dict[str, Any]]:
    """As many of the paths that were kept as there is room for. The first is made to fit."""
    paths: list[dict[str, Any]] = []
    room = _MOST_PATH_POINTS
    for number, episode in enumerate(episodes[:_MOST_PATHS], 1):
        if not episode.path:
            continue
        samples = [(step, x, y) for step, (x, y) in enumerate(episode.path)]
        tolerance = _PATH_TOLERANCE
        while len(corners := keyframes(samples, tolerance)) > room and not paths:
            tolerance *= 2
        if (room := room - len(corners)) < 0:
            break
        tenths = [(0, 0), *((round(10 * x), round(10 * y)) for _, x, y in corners)]
        moves = [d for (x, y), (to_x, to_y) in pairwise(tenths) for d in (to_x - x, to_y - y)]
        paths.append({"episode": number, "outcome": OUTCOMES[episode.outcome], "moves": moves})
    return paths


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
