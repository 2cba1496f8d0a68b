"""The entity observation: the player, a grid of tiles, and a row for each thing on screen."""

import math
from math import floor
from typing import Any, Final

import numpy as np
from librt.strings import BytesWriter, write_f32_le
from numpy.typing import NDArray

from rogue_env.level import model, tiles
from rogue_env.level.units import TICK_RATE
from rogue_env.sim import pits
from rogue_env.sim.pieces.alarm import alarm_share
from rogue_env.sim.pieces.behaviour import Appearance, PieceBehaviour
from rogue_env.sim.pieces.crates import crate_appearance
from rogue_env.sim.pieces.execution import ExecutionBehaviour
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import ROUND_RADIUS, Enemy, Placed, Round
from rogue_env.sim.weapons.rounds import can_recall
from rogue_env.sim.world import World

from . import entity_layout
from .entity_layout import MOST_THINGS, PER_TILE, REACH_X, REACH_Y
from .layout import PER_TICK
from .observation import INTENT, boss_in_play, exit_appearance, write_aim, write_player, write_rules
from .packing import Nearest, as_array, flag, put, velocity, wait

_KINDS: Final = {name: float(number) for number, name in enumerate(entity_layout.KINDS)}
_PIECES: Final[dict[type, str]] = {
    model.Exit: "exit",
    model.Switch: "switch",
    model.Plate: "plate",
    model.Door: "door",
    model.Platform: "platform",
    model.Saw: "saw",
    model.Laser: "laser",
    model.Crumble: "crumble",
    model.Hatch: "hatch",
    model.Supply: "supply",
    model.CallPoint: "call_point",
    model.Execution: "execution",
    model.Terminal: "terminal",
}
_SEEN_WHEN_IDLE: Final = "switch", "door", "hatch", "supply", "terminal"
_ROUNDS: Final = {"flying": "flying_round", "carried": "carried_round", "bomb": "roller"}
_ROW_BYTES: Final = 4 * len(entity_layout.THING)
_PLAYER_BYTES: Final = 4 * len(entity_layout.PLAYER)
_ZEROS: Final = bytes(MOST_THINGS * _ROW_BYTES)
_WALL: Final = bytes([tiles.CONCRETE]) * REACH_X


class _Thing:
    def __init__(self, kind: str, shown: Appearance) -> None:
        self.kind, self.shown = kind, shown
        self.enemy: Enemy | None = None
        self.is_recallable = False


def observe_entities(world: World, scene: Scene | None) -> dict[str, NDArray[Any]]:
    """`scene` has the enemies and shots to show, if they are not to be the true ones."""
    enemies = world.state.enemies if scene is None else scene.enemies
    scene = scene or world.scene()
    return {
        "player": _player(world, scene),
        "tiles": _tiles(world),
        "things": _things(world, scene, enemies),
    }


def _player(world: World, scene: Scene) -> NDArray[np.float32]:
    out, state, player = BytesWriter(), world.state, world.state.player
    write_player(out, world, 0.0, True)
    write_rules(out, world, True)
    write_aim(out, world, scene, None)
    flag(out, state.lock_in >= 0)
    put(out, world.objectives.switches_to_throw(state).bit_count() * 0.5)
    boss = boss_in_play(world)
    put(out, 0.0 if boss < 0 else state.enemies[boss].health / state.enemies[boss].row.health)
    put(out, alarm_share(world))
    put(out, _least_time_left(world) / TICK_RATE * 0.1)
    put(out, max(0, player.stim_until - state.tick) / TICK_RATE * 0.1)
    put(out, player.antimatter * 0.2)
    flag(out, player.alt_fire != "")
    wait(out, player.alt_ready, state.tick)
    out.write(_ZEROS[: _PLAYER_BYTES - len(out)])  # a Descent fills in the rest
    return as_array(out)


def _least_time_left(world: World) -> int:
    """Of the timed doors and executions, which the HUD shows from any distance."""
    times = [door.ticks_left(world) for door in world.cache.doors.values()]
    if world.level.executions:
        pieces = world.cache.pieces
        times += [each.countdown(world) for each in pieces if isinstance(each, ExecutionBehaviour)]
    return min([left for left in times if left], default=0)


def _tiles(world: World) -> NDArray[np.uint8]:
    player, level, rows = world.state.player, world.level, world.terrain.shown_rows
    col, middle, out = floor(player.x), floor(player.y), BytesWriter()
    first, end = col - REACH_X, col + REACH_X + 1
    before, after = _WALL[: max(0, -first)], _WALL[: max(0, end - level.width)]
    for row in range(middle - REACH_Y, middle + REACH_Y + 1):
        out.write(before)
        out.write(rows[min(max(row, -1), level.height)][max(0, first) : min(end, level.width)])
        out.write(after)
    return np.frombuffer(bytearray(out.getvalue()), np.uint8).reshape(entity_layout.TILES_SHAPE)


def _things(world: World, scene: Scene, enemies: list[Enemy]) -> NDArray[np.float32]:
    state, boss = world.state, boss_in_play(world)
    nearest: Nearest[_Thing] = Nearest(MOST_THINGS)
    for enemy in enemies:
        if enemy.index == boss:
            nearest.offer(_of_enemy(enemy), -1.0)
        elif enemy.is_present and _is_in_reach(scene, enemy.x, enemy.y):
            _offer(nearest, scene, _of_enemy(enemy))
    for round_ in state.rounds:
        _offer(nearest, scene, _of_round(world, round_))
    for shot in scene.shots:
        shown = _small(shot)
        shown.vx, shown.vy, shown.hurts = shot.vx, shot.vy, int(not shot.parried)
        _offer(nearest, scene, _Thing("parried_shot" if shot.parried else "shot", shown))
    if (decoy := state.decoy) is not None:
        shown = _small(decoy)
        shown.ticks_to_change = decoy.until - state.tick
        _offer(nearest, scene, _Thing("decoy", shown))
    for crate in state.crates:
        if not pits.has_fallen_out(world.level, crate.y, pits.CRATE):
            kind = "canister" if crate.explosive else "crate"
            _offer(nearest, scene, _Thing(kind, crate_appearance(crate)))
    left, top = scene.x - REACH_X, scene.y - REACH_Y
    for each in world.cache.pieces:
        is_near = each.piece.overlaps(left, top, left + 2 * REACH_X, top + 2 * REACH_Y)
        if is_near or isinstance(each, ExecutionBehaviour):  # which shows over its captive
            if (thing := _of_piece(world, each)) is not None:
                _offer(nearest, scene, thing)
    out = BytesWriter()
    for each_thing in nearest.things:
        _write(out, world, scene, each_thing)
    out.write(_ZEROS[len(out) :])
    return as_array(out).reshape(MOST_THINGS, -1)


def _is_in_reach(scene: Scene, x: float, y: float) -> bool:
    return abs(x - scene.x) <= REACH_X and abs(y - scene.y) <= REACH_Y


def _offer(nearest: Nearest[_Thing], scene: Scene, thing: _Thing) -> None:
    x, y = thing.shown.x, thing.shown.y
    if _is_in_reach(scene, x, y):
        nearest.offer(thing, math.hypot(x - scene.x, y - scene.y))


def _small(thing: Placed) -> Appearance:
    return Appearance(thing.x, thing.y, ROUND_RADIUS, ROUND_RADIUS)


def _of_enemy(enemy: Enemy) -> _Thing:
    shown = Appearance(enemy.x, enemy.y, enemy.half_width, enemy.half_height)
    shown.vx, shown.vy, shown.hurts = enemy.vx, enemy.vy, enemy.row.touch_damage
    shown.metal = enemy.row.body != "flesh"
    shown.ticks_to_change = 0 if enemy.mode == "patrol" else enemy.timer
    thing = _Thing(enemy.kind, shown)
    thing.enemy = enemy
    return thing


def _of_round(world: World, round_: Round) -> _Thing:
    shown, tuning, speed = _small(round_), world.tuning, 1.0
    if round_.mode == "flying":
        speed = tuning.round_speed * tuning.barrels[round_.barrel].speed / TICK_RATE
    shown.vx, shown.vy = round_.vx * speed, round_.vy * speed
    thing = _Thing(_ROUNDS.get(round_.mode, "loose_round"), shown)
    thing.is_recallable = can_recall(world, round_)
    return thing


def _of_piece(world: World, behaviour: PieceBehaviour) -> _Thing | None:
    piece = behaviour.piece
    kind, shown = _PIECES.get(type(piece), "other"), behaviour.appearance(world)
    if isinstance(piece, model.Item):
        kind = "barrel" if piece.kind in world.tuning.barrels else piece.kind
    elif isinstance(piece, model.Exit):
        shown = exit_appearance(world, piece)
    elif isinstance(piece, model.Door) and world.state.doors_erased >> piece.index & 1:
        return None
    if shown is None and kind in _SEEN_WHEN_IDLE:
        left, top, right, bottom = piece.box
        x, y = piece.centre
        shown = Appearance(x, y, (right - left) / 2, (bottom - top) / 2)
    return None if shown is None else _Thing(kind, shown)


def _write(out: BytesWriter, world: World, scene: Scene, thing: _Thing) -> None:
    shown, end = thing.shown, len(out) + _ROW_BYTES
    flag(out, True)
    write_f32_le(out, _KINDS.get(thing.kind, _KINDS["other"]))
    _offset(out, shown.x - scene.x, shown.y - scene.y)
    velocity(out, shown.vx, shown.vy)
    _offset(out, shown.half_width, shown.half_height)
    put(out, shown.hurts)
    put(out, shown.ticks_to_change * PER_TICK)
    put(out, 1.0 if shown.blocks else 0.4 if shown.supports else 0.0)
    flag(out, shown.metal)
    flag(out, shown.heals)
    put(out, shown.useful)
    if (enemy := thing.enemy) is not None:
        _write_enemy(out, world, scene, enemy)
    out.write(_ZEROS[: end - 4 - len(out)])
    flag(out, thing.is_recallable)


def _write_enemy(out: BytesWriter, world: World, scene: Scene, enemy: Enemy) -> None:
    row, mode = enemy.row, enemy.mode
    put(out, enemy.facing)
    put(out, enemy.health * 0.2)
    flag(out, row.body == "armour")
    put(out, row.sight * PER_TILE)
    flag(out, row.cloaked)
    flag(out, mode == "windup")
    flag(out, mode == "attack")
    flag(out, enemy.is_helpless)
    if mode in ("windup", "attack"):
        to_x, to_y = enemy.beam or (enemy.target_x, enemy.target_y)
        put(out, INTENT[world.behaviour(enemy).intent(enemy)])
        _offset(out, to_x - scene.x, to_y - scene.y)


def _offset(out: BytesWriter, dx: float, dy: float) -> None:
    put(out, dx * PER_TILE)
    put(out, dy * PER_TILE)
