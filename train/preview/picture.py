"""The designer's picture of a level: its map, what can be reached, the route, and a legend."""

from itertools import accumulate
from pathlib import Path

from PIL import Image, ImageDraw

from rogue_env.level import tiles
from rogue_env.level.cast import CAST
from rogue_env.level.load import is_a_map, split_ldtk
from rogue_env.level.model import Level, foes
from rogue_env.level.terrain import Terrain, open_terrain
from rogue_env.level.track import Point
from rogue_env.planning.itinerary import Hop, Itinerary, plan_itinerary, reach

from . import map_icons
from .lettering import font, wrap
from .level_map import LevelMap, Stroke, draw_stroke, fitting_scale
from .map_icons import INK, PAPER, TILE_ICONS, icon

REACHED = Stroke("can be reached", map_icons.GOOD, 0.16)
RISKY = Stroke("only by the longest jumps", "#ff9d2e", 0.16)
UNREACHED = Stroke("not on foot from the start", "#b0459b", 0.16)
ROUTE = Stroke("route", "#fff06a", 0.12)
SHOT = Stroke("planned shot", "#ffffff", 0.07)

_FAINT = "#8a90ab"
_MARGIN = 48
_RULER = 32  # the room over the map
_FACT_GAP = "     "
_MIN_WIDTH = 900
_LEGEND_ROW = 30
_LEGEND_COLUMN = 240
_SWATCH = 20
_LABEL_GAP = 60  # the least room for a ruler's number, in pixels
_TURNED = {TILE_ICONS[code] for code in tiles.WEDGES} - {"slope", "deflector"}


def draw_preview(level: Level) -> Image.Image:
    chart, itinerary = LevelMap(level, fitting_scale(level)), plan_itinerary(level)
    chart.draw_terrain()
    _draw_reach(chart)
    _draw_route(chart, itinerary)
    chart.draw_things()
    _number_goals(chart, itinerary)

    names = {name.rsplit(" ", 1)[0] if name in _TURNED else name for name in chart.icons}
    entries: list[str | Stroke] = [*sorted(names, key=_legend_order), *chart.strokes]
    width = max(_MIN_WIDTH, chart.image.width + 2 * _MARGIN)
    columns = (width - 2 * _MARGIN) // _LEGEND_COLUMN
    rows = -(-len(entries) // columns)
    room, facts = width - 2 * _MARGIN, summary(level, itinerary).split(_FACT_GAP)
    heading = [(line, INK, 28) for line in wrap(level.name.split(), 28, room)]
    heading += [(line, _FAINT, 16) for line in wrap(facts, 16, room, _FACT_GAP)]
    *tops, bottom = accumulate((size * 4 // 3 for _, _, size in heading), initial=12)
    map_top = bottom + _RULER
    legend_top = map_top + chart.image.height + _MARGIN
    page = Image.new("RGB", (width, legend_top + rows * _LEGEND_ROW + _MARGIN // 2), PAPER)
    page.paste(chart.image, (_MARGIN, map_top))
    pen = ImageDraw.Draw(page)
    for top, (line, colour, size) in zip(tops, heading, strict=True):
        pen.text((_MARGIN, top), line, colour, font(size))
    _draw_rulers(pen, level, chart.scale, map_top)
    for place, entry in enumerate(entries):
        column, row = divmod(place, rows)
        _draw_entry(page, entry, _MARGIN + column * _LEGEND_COLUMN, legend_top + row * _LEGEND_ROW)
    return page


def summary(level: Level, itinerary: Itinerary) -> str:
    enemies = len(foes(level.spawns, level.tuning))
    route = (
        f"{itinerary.length:.0f} tiles"
        if itinerary.complete
        else "none by running, jumping and shooting alone"
    )
    facts = {
        "size": f"{level.width} x {level.height}",
        "rounds": level.magazine,
        "enemies": enemies,
        "exit": level.exit_rule,
        "route": route,
        "skills": ", ".join(sorted(level.skills)) or "none",
    }
    if len(level.barrels) > 1:
        facts["barrels"] = ", ".join(level.barrels)
    if level.mods:
        facts["mods"] = ", ".join(mod.title for mod in level.mods)
    return _FACT_GAP.join(f"{name}: {value}" for name, value in facts.items())


def _draw_reach(chart: LevelMap) -> None:
    _, easy = reach(chart.level, risky=False)
    graph, hard = reach(chart.level, risky=True)
    for node in filter(graph.is_safe_floor, graph.nodes()):
        col, row = graph.cell(node)
        if row >= 0 and chart.level.tiles[row + 1][col] not in tiles.RAMPS:
            stroke = REACHED if node in easy else RISKY if node in hard else UNREACHED
            chart.line([(col, row + 0.9), (col + 1, row + 0.9)], stroke)


def _draw_route(chart: LevelMap, itinerary: Itinerary) -> None:
    terrain = open_terrain(chart.level)
    for errand in itinerary.errands:
        for hop in errand.hops:
            chart.line(_sketch(hop, terrain), ROUTE)
        if errand.shot:
            chart.line(errand.shot, SHOT)


def _sketch(hop: Hop, terrain: Terrain) -> list[Point]:
    """The graph keeps only a leap's ends: draw the likely curve that best clears the walls."""
    (x, y), (to_x, to_y) = hop.start, hop.end
    if hop.move not in ("jump", "climb", "drop"):
        return [hop.start, hop.end]
    if hop.move == "drop":
        bends = [((to_x, y), (to_x, y))]
    else:
        tops = [min(y, to_y) - lift for lift in (1 + abs(to_x - x) / 4, 2.5, 3.5)]
        bends = [((x, top), (to_x, top)) for top in tops]
    # Out past a ledge, and back in under it.
    bends += [((x + out, y - 2), (x + out, to_y)) for out in (-3, 3, -6, 6)]
    curves = [_bezier(hop.start, *bend, hop.end) for bend in bends]
    return min(curves, key=lambda curve: sum(terrain.is_solid(*point) for point in curve))


def _bezier(a: Point, b: Point, c: Point, d: Point) -> list[Point]:
    def at(t: float, axis: int) -> float:
        u = 1 - t
        return u**3 * a[axis] + 3 * u * t * (u * b[axis] + t * c[axis]) + t**3 * d[axis]

    return [(at(step / 16, 0), at(step / 16, 1)) for step in range(17)]


def _number_goals(chart: LevelMap, itinerary: Itinerary) -> None:
    for number, errand in enumerate(itinerary.errands, 1):
        at = errand.at[0] * chart.scale, (errand.at[1] - 0.7) * chart.scale
        chart.pen.text(
            at, str(number), ROUTE.colour, font(15), "mb", stroke_width=2, stroke_fill=PAPER
        )


def _draw_rulers(pen: ImageDraw.ImageDraw, level: Level, scale: int, top: int) -> None:
    """They count as the designer's editor does: a text's from 1, and a map's from 0."""
    first = int(not is_a_map(Path(split_ldtk(level.source.file)[0])))
    every = next(step for step in (5, 10, 20, 50, 100) if step * scale >= _LABEL_GAP)
    bottom = top + level.height * scale
    for col in (first, *range(every, level.width + first, every)):
        x = _MARGIN + (col - first + 0.5) * scale
        for edge, away, anchor in ((top, -1, "mb"), (bottom, 1, "mt")):
            pen.line((x, edge + away, x, edge + 5 * away), _FAINT)
            pen.text((x, edge + 8 * away), str(col), _FAINT, font(12), anchor)
    for row in (first, *range(every, level.height + first, every)):
        y = top + (row - first + 0.5) * scale
        pen.line((_MARGIN - 5, y, _MARGIN - 1, y), _FAINT)
        pen.text((_MARGIN - 8, y), str(row), _FAINT, font(12), "rm")


def _legend_order(name: str) -> tuple[bool, bool, str]:
    """Terrain, then fixtures, then enemies."""
    return name not in TILE_ICONS.values(), name in CAST, name


def _draw_entry(page: Image.Image, entry: str | Stroke, x: int, y: int) -> None:
    pen, middle = ImageDraw.Draw(page), y + _SWATCH // 2
    if isinstance(entry, Stroke):
        draw_stroke(pen, [(x - 4, middle), (x + _SWATCH + 4, middle)], entry, _SWATCH)
        label = entry.name
    else:
        page.paste(icon(entry, _SWATCH), (x, y), icon(entry, _SWATCH))
        label = f"{entry} ({CAST[entry].body})" if entry in CAST and CAST[entry].hostile else entry
    pen.text((x + _SWATCH + 12, middle), label, INK, font(14), "lm")
