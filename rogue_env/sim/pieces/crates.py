"""Crates: pushed by the player, moved by the solver."""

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
from ..state import CRATE_HALF, REST_TICKS, Crate
from ..traits import Traits
from .behaviour import Appearance

if TYPE_CHECKING:
    from ..world import World


# A crate is a step that can be taken anywhere.
CRATE_TRAITS: Final = Traits(lifts=True, supports=True, blocks=True)

_NEIGHBOURHOOD: Final = 1.3  # a crate that moves wakes whatever lies this near
_NUDGE: Final = 0.005  # a smaller move wakes nothing
_TOUCHING: Final = 0.01
_CELL: Final = 2  # tiles: more than the distance at which one crate matters to another
_CELLS_IN_A_ROW: Final = 1 << 20  # more than any map has


def make_crates(level: Level) -> list[Crate]:
    """Those that stand on a floor start at rest, and cost nothing until they are touched."""
    crates: list[Crate] = []
    for spawn in level.crates:
        below = int(spawn.y) + 1
        crate = Crate(len(crates), spawn.x, below - CRATE_HALF, spawn.metal)
        if below < level.height and level.tiles[below][int(spawn.x)] in FLAT_TOPS:
            crate.still = REST_TICKS
        crates.append(crate)
    return crates


def crate_appearance(crate: Crate) -> Appearance:
    shown = Appearance(crate.x, crate.y, CRATE_HALF, CRATE_HALF)
    shown.vx, shown.vy = crate.vx, crate.vy
    shown.supports, shown.blocks, shown.metal = True, True, crate.metal
    return shown


def move_crates(world: World) -> None:
    grid: _Grid | None = None
    for crate in world.awake_crates:
        _push(world, crate)
        if stays_put(world, crate, CRATE):
            continue
        if grid is None:
            grid = _Grid(world.state.crates)
        x, y = crate.x, crate.y
        near = grid.around(x, y)
        tumble(world, crate, CRATE, _in_the_way(world, near))
        grid.move(crate, x, y)
        if abs(crate.x - x) + abs(crate.y - y) > _NUDGE:
            world.unsettle(x, y, _NEIGHBOURHOOD, near)
        if pits.has_fallen_out(world.level, crate.y, pits.CRATE):
            world.state.woken_until = 0


def _push(world: World, crate: Crate) -> None:
    player = world.state.player
    side = player.pushing
    if not (side and player.grounded and abs(crate.y - player.y) < CRATE_HALF):
        return
    gap = (crate.x - player.x) * side - CRATE_HALF - player.half_width
    # A push ends with the key, and at a wall, where its friction would hold the crate aloft.
    if abs(gap) < _TOUCHING and HEADING[player.held.move] == side:
        if not world.terrain.is_solid(crate.x + side * (CRATE_HALF + _TOUCHING), crate.y):
            crate.vx, crate.still = side * world.tuning.push_speed / TICK_RATE, 0
            player.vx = crate.vx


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
