"""The pixel observation: the view drawn straight at four pixels a tile, in flat colours."""

import math
from functools import lru_cache
from typing import Final, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from rogue_env.level import tiles
from rogue_env.level.items import is_a_medkit
from rogue_env.level.model import SAW_RADIUS, Box, CallPoint, Crumble, Door, Hatch, Plate, Supply
from rogue_env.level.terrain import Terrain
from rogue_env.level.track import Point
from rogue_env.planning.forecast import forecast_aim
from rogue_env.sim.buttons import HEADING
from rogue_env.sim.pieces.behaviour import PieceBehaviour
from rogue_env.sim.pieces.execution import ExecutionBehaviour
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import CRATE_HALF, Entity
from rogue_env.sim.world import World

SCALE: Final = 4
HEIGHT: Final = 72
WIDTH: Final = 128
PIXELS_SHAPE = HEIGHT, WIDTH, 3

Image: TypeAlias = NDArray[np.uint8]


def _colour(red: int, green: int, blue: int) -> Image:
    return np.array([red, green, blue], np.uint8)


# Brightness differs as well as hue, so that a greyscale wrapper keeps them apart.
_SKY, _CONCRETE, _METAL = _colour(10, 8, 24), _colour(72, 66, 88), _colour(110, 190, 220)
_LEDGE, _HAZARD, _DORMANT = _colour(140, 120, 90), _colour(255, 40, 60), _colour(70, 24, 40)
_PLAYER, _ROUND, _GOOD = _colour(255, 255, 255), _colour(255, 230, 60), _colour(60, 230, 120)
_SWITCH, _WARNING = _colour(255, 150, 30), _colour(255, 200, 170)
_BODIES = {
    "flesh": _colour(240, 90, 170),
    "metal": _colour(50, 120, 255),
    "armour": _colour(150, 60, 230),
}
_SHIMMER, _LOST = _colour(44, 30, 62), _colour(170, 170, 170)
_BYSTANDER, _CRUMBLING = _colour(190, 255, 210), _colour(190, 90, 50)
_ITEMS = {
    "reclaimer": _colour(200, 40, 200),
    "checkpoint": _colour(40, 255, 255),
    "fragment": _colour(210, 170, 255),
}
_SUPPLY = _colour(20, 130, 140)
_SIDE_COLS: Final = WIDTH // SCALE // 2 + 1


def _tile_images() -> Image:
    images = np.empty((max(tiles.SOLIDS) + 1, SCALE, SCALE, 3), np.uint8)
    images[:] = _SKY
    images[tiles.SPIKES, 2, ::2] = images[tiles.SPIKES, 3] = _HAZARD
    images[tiles.ONE_WAY, 0] = _LEDGE
    rows, cols = np.indices((SCALE, SCALE))
    for code in tiles.SOLIDS:
        filled = cols % 2 == 0 if code in tiles.THIN else cols >= 0
        if code in tiles.WEDGES:
            right, bottom = tiles.WEDGES[code]
            filled = (cols if right else 3 - cols) + (rows if bottom else 3 - rows) >= 3
        images[code, filled] = _METAL if code in tiles.METALS else _CONCRETE
    return images


_TILE_IMAGES = _tile_images()
_STRIP_COLS: Final = 64
_MARKS_FROM: Final = 36  # the column of the top row at which a lock-in is counted
_MOST_MARKS: Final = 18
_MOST_SHOTS: Final = 10


@lru_cache(maxsize=64)
def _backdrop(terrain: Terrain, strip_x: int, strip_y: int) -> Image:
    """The terrain that can be seen from anywhere in one square of the map."""
    level, wall = terrain.level, bytes([tiles.CONCRETE]) * _SIDE_COLS
    first, top = strip_x * _STRIP_COLS, strip_y * _STRIP_COLS - _SIDE_COLS
    wide = min(_STRIP_COLS, level.width - first) + 2 * _SIDE_COLS
    tall = max(0, min(_STRIP_COLS, level.height - strip_y * _STRIP_COLS)) + 2 * _SIDE_COLS
    rows = [terrain.shown_rows[min(max(row, -1), level.height)] for row in range(top, top + tall)]
    lines = [(wall + row[: level.width] + wall)[first : first + wide] for row in rows]
    codes = np.frombuffer(b"".join([line.ljust(wide, wall[:1]) for line in lines]), np.uint8)
    blocks = _TILE_IMAGES.take(codes.reshape(tall, wide), axis=0)
    return np.ascontiguousarray(blocks.transpose(0, 2, 1, 3, 4)).reshape(tall * SCALE, -1, 3)


def _backdrop_at(terrain: Terrain, strip_x: int, strip_y: int) -> Image:
    last_x, last_y, image = terrain.backdrop
    if image is None or last_x != strip_x or last_y != strip_y:
        image = _backdrop(terrain, strip_x, strip_y)
        terrain.backdrop = strip_x, strip_y, image
    return cast("Image", image)


class _Canvas:
    """A picture centred on the player, drawn on in tiles."""

    def __init__(self, world: World) -> None:
        x, y = world.state.player.x, world.state.player.y
        self.left, self.top = round(x * SCALE) - WIDTH // 2, round(y * SCALE) - HEIGHT // 2
        strip_x, strip_y = int(x // _STRIP_COLS), int(y // _STRIP_COLS)
        left = self.left - (strip_x * _STRIP_COLS - _SIDE_COLS) * SCALE
        top = self.top - (strip_y * _STRIP_COLS - _SIDE_COLS) * SCALE
        backdrop = _backdrop_at(world.terrain, strip_x, strip_y)
        self.image = backdrop[top : top + HEIGHT, left : left + WIDTH].copy()

    def box(self, box: Box, colour: Image) -> None:
        left, top, right, bottom = box
        wide, tall = round((right - left) * SCALE) or 1, round((bottom - top) * SCALE) or 1
        self._fill(round(left * SCALE), round(top * SCALE), wide, tall, colour)

    def spot(self, at: Point, half: float, colour: Image) -> None:
        (x, y), side = at, round(2 * half * SCALE)
        self._fill(round((x - half) * SCALE), round((y - half) * SCALE), side, side, colour)

    def actor(self, actor: Entity, colour: Image, aim: int = 0) -> None:
        """A box, with one pixel jutting out to show where it looks."""
        x = round((actor.x - actor.half_width) * SCALE)
        y = round((actor.y - actor.half_height) * SCALE)
        wide, tall = round(2 * SCALE * actor.half_width), round(2 * SCALE * actor.half_height)
        self._fill(x, y, wide, tall, colour)
        self._fill(x + wide if actor.facing > 0 else x - 1, y + 1 + aim, 1, 1, colour)

    def _fill(self, x: int, y: int, wide: int, tall: int, colour: Image) -> None:
        """In pixels from the map's corner."""
        x -= self.left
        y -= self.top
        if -wide < x < WIDTH and -tall < y < HEIGHT:
            self.image[y if y > 0 else 0 : y + tall, x if x > 0 else 0 : x + wide] = colour


def draw_miniature(world: World, scene: Scene | None = None, revised: bool = False) -> Image:
    """`scene` has the enemies and shots to show, if they are not to be the true ones. The
    `revised` picture adds what released ids may not."""
    scene = scene or world.scene()
    canvas, state, player = _Canvas(world), world.state, world.state.player
    _draw_fixtures(canvas, world)
    for enemy in scene.enemies:
        if enemy.mode == "absent":
            continue
        winding_up = enemy.mode == "windup"
        if enemy.beam:
            (x, y), dots = enemy.beam, int(math.dist(enemy.beam, (enemy.x, enemy.y)) * 2) + 1
            for dot in range(1, dots + 1):
                at = enemy.x + (x - enemy.x) * dot / dots, enemy.y + (y - enemy.y) * dot / dots
                canvas.spot(at, 0.125, _DORMANT if winding_up else _HAZARD)
        hidden = enemy.row.cloaked and enemy.mode == "patrol"
        body = _BODIES[enemy.row.body] if enemy.row.hostile else _BYSTANDER
        canvas.actor(enemy, _SHIMMER if hidden else body)
        if winding_up or enemy.is_helpless:
            canvas.spot((enemy.x, enemy.y), 0.25, _WARNING if winding_up else _SKY)
        if revised and enemy.row.health > 1:
            _draw_health(canvas, enemy)
    if state.decoy:
        canvas.spot((state.decoy.x, state.decoy.y), 0.35, _METAL)
    aim = HEADING[player.held.aim]
    shot = forecast_aim(scene, player)
    x, y = shot.marker
    canvas.box((x - 0.125, y - 0.375, x + 0.125, y + 0.375), _GOOD if shot.comes_back else _LOST)
    canvas.actor(player, _WARNING if state.tick < player.invulnerable_until else _PLAYER, aim)
    for bullet in scene.shots:
        canvas.spot((bullet.x, bullet.y), 0.25, _GOOD if bullet.parried else _HAZARD)
    for round_ in state.rounds:
        canvas.spot((round_.x, round_.y), 0.25, _ROUND)
    image = canvas.image
    image[:2] = 0
    image[0, : math.ceil(32 * player.health / world.tuning.max_health)] = _GOOD
    image[1, : 2 * state.ammo : 2] = _ROUND
    image[1, 2 * state.ammo : 2 * (state.ammo + len(state.rounds)) : 2] = _LEDGE
    image[0, WIDTH - round(32 * state.meter.charge) :] = _SWITCH
    image[1, WIDTH - 2 - 2 * list(world.tuning.barrels).index(player.barrel) :: 2] = _PLAYER
    if revised:
        _draw_objective(canvas, world)
    if state.lock_in >= 0 or revised:  # a mark for each enemy left
        owed = min(_MOST_MARKS, world.objectives.kills_owed(state))
        image[0, _MARKS_FROM : _MARKS_FROM + 2 * owed : 2] = _HAZARD
    if player.antimatter:
        shots = min(_MOST_SHOTS, player.antimatter)
        image[0, WIDTH - 34 - 2 * shots : WIDTH - 34 : 2] = _ITEMS["fragment"]
    return image


def _draw_health(canvas: _Canvas, enemy: Entity) -> None:
    """A pixel for each point."""
    top, half = enemy.y - enemy.half_height, enemy.health / SCALE / 2
    canvas.box((enemy.x - half, top - 0.5, enemy.x + half, top - 0.25), _HAZARD)


def _draw_objective(canvas: _Canvas, world: World) -> None:
    """A mark for each switch that the exit needs; and a boss's health and, if it is out of the
    picture, a mark at the edge nearest to it."""
    state, image = world.state, canvas.image
    switches = min(_MOST_MARKS, world.objectives.switches_to_throw(state).bit_count())
    if switches:
        image[1, _MARKS_FROM : _MARKS_FROM + 2 * switches : 2] = _SWITCH
    if (fight := world.objectives.fight_under_way(state)) is None:
        return
    boss = fight.boss(state)
    image[2, : math.ceil(WIDTH * boss.health / boss.row.health)] = _BODIES["armour"]
    x, y = round(boss.x * SCALE) - canvas.left, round(boss.y * SCALE) - canvas.top
    if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
        x, y = min(max(x, 0), WIDTH - 2), min(max(y, 3), HEIGHT - 4)
        colour = _WARNING if boss.mode == "windup" else _BODIES["armour"]
        image[y : y + 4, x : x + 2] = _HAZARD if boss.mode == "attack" else colour


def _draw_piece(canvas: _Canvas, world: World, behaviour: PieceBehaviour) -> None:
    """Those of fights and puzzles. A bar over one is the time left on it, a pixel a half second."""
    piece, state = behaviour.piece, world.state
    left, top, right, bottom = piece.box
    if isinstance(piece, Plate):
        is_on = state.plates_on >> piece.index & 1
        canvas.box((left, bottom - 0.25, right, bottom), _GOOD if is_on else _SWITCH)
    elif isinstance(piece, Crumble):
        is_gone = state.floor_gone >> piece.index & 1
        whole = _HAZARD if behaviour.ticks_left(world) else _CRUMBLING
        canvas.box((left, top, right, top + 0.25), _DORMANT if is_gone else whole)
    elif isinstance(piece, Hatch):
        canvas.box(piece.box, _HAZARD if behaviour.ticks_left(world) else _DORMANT)
    elif isinstance(piece, CallPoint):
        canvas.spot(piece.centre, 0.375, _SUPPLY)
    elif isinstance(piece, Supply):
        canvas.box((left, bottom, right, bottom + 0.25), _SUPPLY)
    elif isinstance(piece, Door) and not state.doors_erased >> piece.index & 1:
        canvas.spot(piece.centre, 0.25, _SUPPLY if piece.by_hand else _SWITCH)
        _draw_time(canvas, piece.centre[0], top, behaviour.ticks_left(world))


def _draw_time(canvas: _Canvas, x: float, y: float, ticks: int) -> None:
    if ticks:
        half = math.ceil(ticks / 30) / SCALE / 2
        canvas.box((x - half, y - 0.25, x + half, y), _WARNING)


def _draw_fixtures(canvas: _Canvas, world: World) -> None:
    state, tick = world.state, world.state.tick
    near = world.cache.in_range.at(state.player.x, state.player.y)
    if world.level.executions:
        for piece in world.cache.pieces:
            if isinstance(piece, ExecutionBehaviour):
                captive = state.enemies[piece.execution.bystander]
                _draw_time(canvas, captive.x, captive.y - 0.75, piece.countdown(world))
    for piece in near.pieces:
        _draw_piece(canvas, world, piece)
    for exit_ in near.exits:
        canvas.box(exit_.box, _GOOD if state.unlocked else _LEDGE)
    for platform in near.platforms:
        colour = _METAL if platform.metal else _CONCRETE if platform.solid else _LEDGE
        canvas.box(platform.box_at(tick), colour)
    for laser in near.lasers:
        canvas.box(laser.box, _HAZARD if laser.is_on(tick) else _DORMANT)
    for saw in near.saws:
        canvas.spot(saw.track.at(tick)[:2], SAW_RADIUS, _HAZARD)
    for item in near.items:
        if item.kind in _ITEMS and not item.pickup:
            is_current = item.index == state.checkpoint_item
            canvas.spot(item.centre, 0.25 if is_current else 0.5, _ITEMS[item.kind])
        elif item.kind in _ITEMS and not state.taken >> item.index & 1:
            canvas.spot(item.centre, 0.25, _ITEMS[item.kind])
        elif not state.taken >> item.index & 1:
            canvas.spot(item.centre, 0.25, _GOOD if is_a_medkit(item.kind) else _WARNING)
    for switch in near.switches:
        if world.is_live(switch):
            canvas.spot(switch.centre, 0.375 if switch.shot_only else 0.25, _SWITCH)
    for crate in world.awake_crates:
        canvas.spot(
            (crate.x, crate.y),
            CRATE_HALF,
            _SWITCH if crate.explosive else _METAL if crate.metal else _CONCRETE,
        )
        canvas.spot((crate.x, crate.y), 0.25, _HAZARD if crate.explosive else _LEDGE)
