"""A whole level as one picture, with a whole number of pixels to a tile and no margin."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageDraw

from rogue_env.level import tiles
from rogue_env.level.barrels import BARRELS
from rogue_env.level.cast import CAST
from rogue_env.level.model import (
    Box,
    CrateSpawn,
    Door,
    Hatch,
    Item,
    Level,
    Platform,
    cells_of,
    indices,
)
from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE
from rogue_env.sim.enemies.footwork import find_span
from rogue_env.sim.world import World

from . import map_icons
from .lettering import font
from .map_icons import TILE_ICONS, icon

_BEST_SCALE = 16
_LEAST_LETTERED = 8  # pixels to a tile
_MAX_SIDE = 16_000
_MAX_PIXELS = 12_000_000
ICON_TILES = 1.2  # things are drawn a little larger than life


class Stroke(NamedTuple):
    """A kind of line. Its lengths are in tiles."""

    name: str
    colour: str
    width: float = 0.1
    dash: float = 0.0


LINK = Stroke("switch to door", map_icons.WIRING, 0.07, 0.25)
PATROL = Stroke("patrol", map_icons.FLESH, 0.07, 0.15)
PLATFORM_TRACK = Stroke("moving platform", map_icons.LEDGE, 0.12, 0.3)
SAW_TRACK = Stroke("saw's track", map_icons.HAZARD, 0.07, 0.15)
TIMED_LASER = Stroke("timed laser", map_icons.HAZARD, 0.2, 0.5)
LASER = Stroke("steady laser", map_icons.HAZARD, 0.2)
ARENA = Stroke("arena", map_icons.GEAR, 0.12, 0.6)
PLATE_LINK = Stroke("plate to door", map_icons.WIRING, 0.14, 0.5)
CALL_LINK = Stroke("call point to supply", map_icons.SUPPLY, 0.07, 0.25)
CAPTOR_LINK = Stroke("countdown, captor and captive", map_icons.INK, 0.07, 0.15)
LOCK_IN = Stroke("lock-in", map_icons.HAZARD, 0.12, 0.9)


def fitting_scale(level: Level) -> int:
    """Pixels to a tile: fewer for a level whose picture would be huge."""
    by_area = math.isqrt(_MAX_PIXELS // (level.width * level.height))
    return max(1, min(_BEST_SCALE, by_area, _MAX_SIDE // max(level.width, level.height)))


def draw_map(level: Level, scale: int | None = None) -> Image.Image:
    """The terrain and all that stands on it. The tile (x, y) is at the pixel (x, y) * scale."""
    chart = LevelMap(level, scale or fitting_scale(level))
    chart.draw_terrain()
    chart.draw_things()
    return chart.image


def draw_stroke(
    pen: ImageDraw.ImageDraw, points: Sequence[Point], stroke: Stroke, scale: int
) -> None:
    """`points` are in pixels."""
    width = max(1, round(stroke.width * scale))
    if not stroke.dash:
        pen.line(points, stroke.colour, width, joint="curve")
        return
    dash = max(2.0, stroke.dash * scale)
    for (x, y), (to_x, to_y) in pairwise(points):
        pieces = round(math.hypot(to_x - x, to_y - y) / dash) | 1
        dx, dy = (to_x - x) / pieces, (to_y - y) / pieces
        for i in range(0, pieces, 2):
            ends = x + dx * i, y + dy * i, x + dx * (i + 1), y + dy * (i + 1)
            pen.line(ends, stroke.colour, width)


def platform_icon(platform: Platform) -> str:
    return "metal" if platform.metal else "concrete" if platform.solid else "one-way"


def door_icon(door: Door) -> str:
    kinds = {
        "lock-in door": door.lock_in >= 0,
        "stage door": door.shut_in,
        "hand door": door.by_hand,
        "timed door": door.closes_after,
    }
    return next((name for name, is_one in kinds.items() if is_one), "door")


def item_icon(level: Level, item: Item) -> str:
    """A level's own barrel may have the name of anything else."""
    if item.kind in level.tuning.barrels and item.kind not in BARRELS:
        return f"{item.kind} barrel"
    return item.kind.replace("_med", " med")


def crate_icon(crate: CrateSpawn) -> str:
    return "canister" if crate.explosive else "metal crate" if crate.metal else "crate"


def waves_of(level: Level, hatch: Hatch) -> list[list[str]]:
    """The kinds that it sends in each."""
    return [[level.spawns[index].kind for index in wave] for wave in hatch.waves]


def platform_box(platform: Platform) -> Box:
    """At the first point of its track."""
    x, y = platform.track.points[0]
    return x, y, x + platform.width, y + platform.height


class LevelMap:
    """A picture in the making. It notes the icons and strokes that it uses, for a legend."""

    def __init__(self, level: Level, scale: int) -> None:
        self.level, self.scale = level, scale
        self.image = Image.new("RGB", (level.width * scale, level.height * scale), map_icons.AIR)
        self.pen = ImageDraw.Draw(self.image, "RGBA")
        self.icons: set[str] = set()
        self.strokes: dict[Stroke, None] = {}

    def line(self, points: Sequence[Point], stroke: Stroke) -> None:
        self.strokes[stroke] = None
        pixels = [(x * self.scale, y * self.scale) for x, y in points]
        draw_stroke(self.pen, pixels, stroke, self.scale)

    def stamp(self, name: str, at: Point, size: float = ICON_TILES) -> None:
        self.icons.add(name)
        sprite = icon(name, max(1, round(size * self.scale)))
        left, top = (round(along * self.scale - sprite.width / 2) for along in at)
        self.image.paste(sprite, (left, top), sprite)

    def draw_terrain(self) -> None:
        self._draw_tiles()
        for door in self.level.doors:
            self._pave(door_icon(door), door.box)

    def draw_things(self) -> None:
        for platform in self.level.platforms:
            self._pave(platform_icon(platform), platform_box(platform))
        for name, pieces in (
            ("crumbling floor", self.level.crumbles),
            ("plate", self.level.plates),
        ):
            for piece in pieces:
                self._pave(name, piece.box)
        self._draw_machinery()
        self._draw_patrols()
        for name, at in self._things():
            self.stamp(name, at)
        self._write_figures()

    def draw_backdrop(self) -> None:
        """Only what no episode changes: the tiles, and the lines of wires, tracks and patrols."""
        self._draw_tiles()
        self._draw_machinery()
        self._draw_patrols()

    def _draw_tiles(self) -> None:
        level = self.level
        crumbling = {cells_of(crumble.box)[0] for crumble in level.crumbles}
        for row, line in enumerate(level.tiles):
            for col, code in enumerate(line):
                if code and (col, row) not in crumbling:
                    self.stamp(TILE_ICONS[code], (col + 0.5, row + 0.5), 1)
                if code in (tiles.CONCRETE, tiles.METAL):
                    self._outline(col, row, code)
        for col, code in enumerate(level.tiles[-1]):
            if code <= tiles.SPIKES:
                self.stamp("pit", (col + 0.5, level.height - 0.5), 1)

    def _outline(self, col: int, row: int, code: int) -> None:
        """Light the faces of a block that a round can meet."""
        level, scale = self.level, self.scale
        colour = map_icons.METAL_EDGE if code == tiles.METAL else map_icons.CONCRETE_EDGE
        left, top = col * scale, row * scale
        right, bottom = left + scale - 1, top + scale - 1
        for x, y, face in (
            (col, row - 1, (left, top, right, top)),
            (col, row + 1, (left, bottom, right, bottom)),
            (col - 1, row, (left, top, left, bottom)),
            (col + 1, row, (right, top, right, bottom)),
        ):
            if 0 <= x < level.width and 0 <= y < level.height:
                if level.tiles[y][x] <= tiles.ONE_WAY:
                    self.pen.line(face, colour)

    def _pave(self, name: str, box: Box) -> None:
        for col, row in cells_of(box):
            self.stamp(name, (col + 0.5, row + 0.5), 1)

    def _draw_machinery(self) -> None:
        level = self.level
        for platform in level.platforms:
            middle = platform.width / 2
            stops = [(x + middle, y + 0.1) for x, y in platform.track.points]
            self.line(stops, PLATFORM_TRACK)
            for x, y in stops:
                self.line([(x - middle, y), (x + middle, y)], PLATFORM_TRACK)
        for saw in level.saws:
            self.line(saw.track.points, SAW_TRACK)
        for laser in level.lasers:
            (x, y), (mid_x, mid_y) = laser.emitter, laser.centre
            beam = [(x, y), (2 * mid_x - x, 2 * mid_y - y)]
            self.line(beam, LASER if laser.on == laser.period else TIMED_LASER)
        for door in level.doors:
            for switch in level.switches:
                if door.switches >> switch.index & 1:
                    self.line([switch.centre, door.centre], LINK)
            for index in indices(door.plates):
                self.line([level.plates[index].centre, door.centre], PLATE_LINK)
        for point in level.call_points:
            self.line([point.centre, point.supply.centre], CALL_LINK)
        for execution in level.executions:
            pair = level.spawns[execution.captor], level.spawns[execution.bystander]
            self.line([execution.centre, *((spawn.x, spawn.y) for spawn in pair)], CAPTOR_LINK)
        for room in level.lock_ins:
            left, top, right, bottom = room.box
            self.line(
                [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], LOCK_IN
            )
        if level.arena:
            left, top, right, bottom = level.arena.box
            self.line([(left, bottom), (left, top), (right, top), (right, bottom)], ARENA)

    def _draw_patrols(self) -> None:
        world = World(self.level, seed=0)
        for spawn, enemy in zip(self.level.spawns, world.state.enemies, strict=True):
            if spawn.origin != "post" or spawn.still or not enemy.row.hostile:
                continue
            if spawn.path:
                self.line(spawn.path, PATROL)
            elif enemy.row.moves == "walks" and world.behaviour(enemy).patrols():
                find_span(world, enemy)
                if enemy.span_left < enemy.span_right:
                    y = enemy.y - 0.25  # clear of the route, which runs along the same floor
                    self.line([(enemy.span_left, y), (enemy.span_right, y)], PATROL)

    def _write_figures(self) -> None:
        """Over a hatch its waves, in the legend's letters; over a timed piece its seconds."""
        level, notes = self.level, list[tuple[Point, str]]()
        for hatch in level.hatches:
            waves = (
                "".join(CAST[kind].char for kind in wave) or "–" for wave in waves_of(level, hatch)
            )
            notes.append(((hatch.centre[0], hatch.box[1]), "/".join(waves)))
        for door in level.doors:
            if door.closes_after:
                notes.append(
                    ((door.centre[0], door.box[1]), f"{door.closes_after / TICK_RATE:g} s")
                )
        for execution in level.executions:
            captive = level.spawns[execution.bystander]
            notes.append(((captive.x, captive.y - 0.5), f"{execution.ticks / TICK_RATE:g} s"))
        for (x, y), text in notes if self.scale >= _LEAST_LETTERED else ():
            at = x * self.scale, (y - 0.2) * self.scale
            self.pen.text(
                at, text, map_icons.INK, font(12), "mb", stroke_width=2, stroke_fill=map_icons.AIR
            )

    def _things(self) -> Iterator[tuple[str, Point]]:
        level = self.level
        for name, pieces in (
            ("sign", level.signs),
            ("terminal", level.terminals),
            ("prompt", level.prompts),
            ("exit", level.exits),
            ("hatch", level.hatches),
            ("call point", level.call_points),
        ):
            yield from ((name, piece.centre) for piece in pieces)
        yield from ((item_icon(level, pickup), pickup.centre) for pickup in level.items)
        yield from ((crate_icon(crate), (crate.x, crate.y)) for crate in level.crates)
        yield from (("supply", supply.centre) for supply in level.supplies)
        yield from (("saw", saw.track.points[0]) for saw in level.saws)
        for switch in level.switches:
            yield "shot-only switch" if switch.shot_only else "switch", switch.centre
        for spawn in (spawn for spawn in level.spawns if spawn.origin == "post"):
            # The hunter enters where the player starts.
            yield spawn.kind, (spawn.x, spawn.y - ICON_TILES * ((spawn.x, spawn.y) == level.start))
        yield "start", level.start
