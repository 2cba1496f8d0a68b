"""Crates and canisters: pushed by the player, moved by the solver."""

from __future__ import annotations

from math import floor
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Level
from rogue_env.level.tiles import FLAT_TOPS
from rogue_env.level.units import TICK_RATE

from .. import pits
from ..buttons import HEADING
from ..physics.rigid_bodies import stays_put, tumble
from ..physics.solver import CRATE
from ..physics.sweep import GRIP, sweep_x, sweep_y
from ..state import CRATE_HALF, REST_TICKS, Crate, Entity
from ..traits import Traits
from ..weapons.blasts import burn_fuse
from .behaviour import Appearance
from .supplies import take_out_of_play

if TYPE_CHECKING:
    from ..world import World


# A crate is a step that can be taken anywhere.
CRATE_TRAITS: Final = Traits(lifts=True, supports=True, blocks=True)

_NEIGHBOURHOOD: Final = 1.3  # a crate that moves wakes whatever lies this near
_NUDGE: Final = 0.005  # a smaller move wakes nothing
_TOUCHING: Final = 0.01
_NEIGHBOUR: Final = 0.03  # a gap between crates that a push crosses
_JITTER: Final = 0.003  # tiles in a tick
_SHOVED: Final = 0.06  # tiles a tick: faster than a push
_CELL: Final = 2  # tiles: more than the distance at which one crate matters to another
_CELLS_IN_A_ROW: Final = 1 << 20  # more than any map has


def make_crates(level: Level) -> list[Crate]:
    """Those that stand on a floor start at rest, and cost nothing until they are touched."""
    crates: list[Crate] = []
    for spawn in level.crates:
        below = int(spawn.y) + 1
        crate = Crate(len(crates), spawn.x, below - CRATE_HALF, spawn.metal)
        crate.explosive = spawn.explosive
        if below < level.height and level.tiles[below][int(spawn.x)] in FLAT_TOPS:
            crate.still = REST_TICKS
        crates.append(crate)
    return crates


def crate_appearance(crate: Crate) -> Appearance:
    shown = Appearance(crate.x, crate.y, CRATE_HALF, CRATE_HALF)
    shown.vx, shown.vy = crate.vx, crate.vy
    shown.supports, shown.blocks, shown.metal = True, True, crate.metal
    shown.hurts, shown.ticks_to_change = -int(crate.explosive), crate.fuse
    return shown


def move_crates(world: World) -> None:
    grid: _Grid | None = None
    crates, firm = world.awake_crates, world.tuning.firm_crates
    if firm and world.state.player.pushing:
        crates = _leaders_first(world)
    for crate in crates:
        _push(world, crate)
        if crate.fuse:
            burn_fuse(world, crate)
        if stays_put(world, crate, CRATE):
            continue
        if grid is None:
            grid = _Grid(world.state.crates)
        x, y, speed = crate.x, crate.y, crate.vx
        near = grid.around(x, y)
        tumble(world, crate, CRATE, _in_the_way(world, near))
        if firm:
            _meet_actors(world, crate, x, y)
            _pass_on_a_shove(crate, near, speed)
        grid.move(crate, x, y)
        if abs(crate.x - x) + abs(crate.y - y) > _NUDGE:
            world.unsettle(x, y, _NEIGHBOURHOOD, near)
        if pits.has_fallen_out(world.level, crate.y, pits.CRATE):
            take_out_of_play(world, crate)


def _push(world: World, crate: Crate) -> None:
    player = world.state.player
    # A push ends at a wall, where its friction would hold the crate aloft.
    if player.pushing and _is_pushed(world, crate):
        if not _is_at_a_wall(world, crate, player.pushing):
            crate.vx, crate.still = player.pushing * world.tuning.push_speed / TICK_RATE, 0
            player.vx = crate.vx


def _is_pushed(world: World, crate: Crate) -> bool:
    player = world.state.player
    side = player.pushing
    if not (player.grounded and abs(crate.y - player.y) < CRATE_HALF):
        return False
    gap = (crate.x - player.x) * side - CRATE_HALF - player.half_width
    return abs(gap) < _TOUCHING and HEADING[player.held.move] == side


def _is_at_a_wall(world: World, crate: Crate, side: int) -> bool:
    return world.terrain.is_solid(crate.x + side * (CRATE_HALF + _TOUCHING), crate.y)


def _leaders_first(world: World) -> list[Crate]:
    """Sets going the crates that a pushed one pushes or carries. Those have to move before it."""
    crates, side = world.awake_crates, world.state.player.pushing
    train = [crate for crate in crates if _is_pushed(world, crate)]
    for crate in train:
        if _is_at_a_wall(world, crate, side):
            return crates
        train.extend([c for c in crates if _abuts(crate, c, side) and c not in train])
    for crate in train:
        train.extend([c for c in crates if _rests_on(c, crate) and c not in train])
    if len(train) < 2:
        return crates
    for crate in train:
        if not _is_at_a_wall(world, crate, side):
            crate.vx, crate.still = side * world.tuning.push_speed / TICK_RATE, 0
    return train[::-1] + [crate for crate in crates if crate not in train]


def _abuts(crate: Crate, other: Crate, side: int) -> bool:
    gap = (other.x - crate.x) * side - 2 * CRATE_HALF
    return abs(gap) < _NEIGHBOUR and abs(other.y - crate.y) < CRATE_HALF


def _rests_on(crate: Crate, other: Crate) -> bool:
    gap = other.y - crate.y - 2 * CRATE_HALF
    return abs(gap) < _NEIGHBOUR and abs(other.x - crate.x) < CRATE_HALF


def _pass_on_a_shove(crate: Crate, near: list[Crate], speed: float) -> None:
    """A sliding crate that a standing one has stopped hands its speed on."""
    if abs(speed) > _SHOVED and abs(crate.vx) < abs(speed) / 2:
        for other in near:
            if abs(other.vx) < _JITTER and _abuts(crate, other, 1 if speed > 0 else -1):
                other.vx, other.still = speed, 0


def _meet_actors(world: World, crate: Crate, from_x: float, from_y: float) -> None:
    player, dx, dy = world.state.player, crate.x - from_x, crate.y - from_y
    if abs(dx) > _JITTER or dy < -_JITTER:
        _carry(world, player, crate, from_x, from_y)
        for enemy in world.awake:
            if enemy.grounded and not enemy.has_span:
                _carry(world, enemy, crate, from_x, from_y)
    reach = CRATE_HALF + player.half_width
    if dy > _JITTER and abs(crate.x - player.x) < reach - GRIP:
        _keep_off_the_player(world, crate, from_x, from_y)


def _carry(world: World, rider: Entity, crate: Crate, from_x: float, from_y: float) -> None:
    feet, rows = rider.y + rider.half_height, world.terrain.rows
    is_over = abs(rider.x - from_x) < CRATE_HALF + rider.half_width
    if is_over and rider.vy >= 0 and abs(feet - from_y + CRATE_HALF) < _TOUCHING:
        others = [b for b in world.moving_solids(rider.x, rider.y) if b.crate is not crate]
        if crate.y - CRATE_HALF < feet:
            rider.y += sweep_y(rows, others, rider, crate.y - CRATE_HALF - feet)
        if crate.x != from_x:
            rider.x += sweep_x(rows, others, rider, crate.x - from_x)


def _keep_off_the_player(world: World, crate: Crate, from_x: float, from_y: float) -> None:
    """A falling crate stops at the player's side, or lands on the head and slides off."""
    player = world.state.player
    reach, on_the_head = CRATE_HALF + player.half_width, player.y - player.half_height - CRATE_HALF
    if not on_the_head < crate.y < player.y:
        return
    side = 1 if from_x > player.x else -1 if from_x < player.x else -player.facing
    if from_y < on_the_head + _TOUCHING:
        if world.terrain.is_solid(player.x + side * (reach + CRATE_HALF), crate.y):
            side = -side
        crate.y, crate.vy = on_the_head, 0.0
        crate.vx, crate.still = side * world.tuning.push_speed / TICK_RATE, 0
    elif abs(from_x - player.x) > reach - GRIP:
        crate.x, crate.vx = from_x, 0.0


def _in_the_way(world: World, near: list[Crate]) -> list[Crate]:
    """One that falls out of the map counts until the end of that tick."""
    return [
        crate
        for crate in near
        if not pits.has_fallen_out(world.level, crate.y, pits.CRATE) or crate in world.awake_crates
    ]


class _Grid:
    """Crates by place, so that each in a heap looks only at its neighbours."""

    def __init__(self, crates: list[Crate]) -> None:
        self._crates = crates
        self._cells: dict[int, list[int]] = {}
        for crate in crates:
            self._cells.setdefault(_cell(crate.x, crate.y), []).append(crate.index)

    def around(self, x: float, y: float) -> list[Crate]:
        """In the level's order, on which the solver's result depends."""
        middle = _cell(x, y)
        found: list[int] = []
        for row in range(-1, 2):
            for col in range(-1, 2):
                found += self._cells.get(middle + row * _CELLS_IN_A_ROW + col, [])
        return [self._crates[index] for index in sorted(found)]

    def move(self, crate: Crate, from_x: float, from_y: float) -> None:
        was, now = _cell(from_x, from_y), _cell(crate.x, crate.y)
        if was != now:
            self._cells[was].remove(crate.index)
            self._cells.setdefault(now, []).append(crate.index)


def _cell(x: float, y: float) -> int:
    return floor(y / _CELL) * _CELLS_IN_A_ROW + floor(x / _CELL)
