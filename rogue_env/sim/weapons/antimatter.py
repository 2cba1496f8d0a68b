"""A shot of the anti-matter barrel. It is no round, and is over within its tick."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Box, cells_of
from rogue_env.level.tiles import EMPTY

from ..damage import kill_bystander
from ..events import AntimatterFired, Hit, Killed, ShruggedOff
from ..pieces.doors import erase_door
from ..pieces.supplies import take_out_of_play
from ..scene import Scene
from ..state import CRATE_HALF, Enemy, Round

if TYPE_CHECKING:
    from ..world import World

_HALF_WIDTH: Final = 0.45  # a level shot leaves a tunnel one tile high
_ARENA_SHELL: Final = 3.0  # tiles round PULSE's room that are its own, and stay


class Beam:
    def __init__(self, scene: Scene, aim: Round) -> None:
        """`aim` is a round as it would leave the gun."""
        self.x, self.y, self.dx, self.dy = aim.x, aim.y, aim.vx, aim.vy
        self.length = scene.cache.tuning.round_range
        self.stopped_by: Enemy | None = None
        arena = scene.cache.level.arena
        for enemy in scene.enemies:
            if arena and enemy.index == arena.boss and enemy.health and self.meets(enemy):
                self.length, self.stopped_by = self._along(enemy.x, enemy.y), enemy

    @property
    def end(self) -> tuple[float, float]:
        return self.x + self.dx * self.length, self.y + self.dy * self.length

    def meets(self, enemy: Enemy) -> bool:
        return self.crosses(enemy.x, enemy.y, enemy.half_width, enemy.half_height)

    def crosses(self, x: float, y: float, half_width: float, half_height: float) -> bool:
        aside = abs((x - self.x) * self.dy - (y - self.y) * self.dx)
        reach = _HALF_WIDTH + half_width * abs(self.dy) + half_height * abs(self.dx)
        return aside < reach and 0 < self._along(x, y) <= self.length

    def _along(self, x: float, y: float) -> float:
        return (x - self.x) * self.dx + (y - self.y) * self.dy


def fire_antimatter(world: World, aim: Round) -> None:
    state, beam = world.state, Beam(world.scene(), aim)
    state.player.antimatter -= 1
    cells = _cells(world, beam)
    tiles, crumbles = world.level.tiles, [cells_of(each.box)[0] for each in world.level.crumbles]
    holes = [cell for cell in cells if tiles[cell[1]][cell[0]] != EMPTY and cell not in crumbles]
    to_x, to_y = beam.end
    world.emit(AntimatterFired, aim, to_x, to_y, tuple(holes))
    for enemy in state.enemies:
        if enemy is beam.stopped_by:
            world.emit(ShruggedOff, enemy, enemy.index)
        elif enemy.is_present and beam.meets(enemy) and not _is_boss(world, enemy):
            _erase(world, enemy)
    for crate in state.crates:
        if beam.crosses(crate.x, crate.y, CRATE_HALF, CRATE_HALF):
            take_out_of_play(world, crate)
    state.shots = [shot for shot in state.shots if not beam.crosses(shot.x, shot.y, 0.0, 0.0)]
    for door in world.level.doors:
        if not state.doors_open >> door.index & 1 and any(c in cells for c in cells_of(door.box)):
            erase_door(world, door)
    if holes:
        state.holes = tuple(sorted([*state.holes, *holes]))
        world.renew_terrain()
        for col, row in holes:
            world.unsettle(col + 0.5, row + 0.5, 2.0, state.crates)


def _cells(world: World, beam: Beam) -> list[tuple[int, int]]:
    level, (to_x, to_y) = world.level, beam.end
    left, right = math.floor(min(beam.x, to_x)) - 1, math.floor(max(beam.x, to_x)) + 2
    top, bottom = math.floor(min(beam.y, to_y)) - 1, math.floor(max(beam.y, to_y)) + 2
    return [
        (col, row)
        for row in range(max(0, top), min(level.height, bottom))
        for col in range(max(0, left), min(level.width, right))
        if beam.crosses(col + 0.5, row + 0.5, 0.5, 0.5)
        and not (level.arena and _is_in_the_shell(level.arena.box, col + 0.5, row + 0.5))
    ]


def _is_in_the_shell(box: Box, x: float, y: float) -> bool:
    left, top, right, bottom = box
    return min(x - left, right - x) > -_ARENA_SHELL and min(y - top, bottom - y) > -_ARENA_SHELL


def _is_boss(world: World, enemy: Enemy) -> bool:
    return world.level.arena is not None and world.level.arena.boss == enemy.index


def _erase(world: World, enemy: Enemy) -> None:
    if not enemy.row.hostile:
        kill_bystander(world, enemy, executed=False)
        return
    world.emit(Hit, enemy, enemy.kind, "player", "antimatter", enemy.take_damage(enemy.health))
    world.emit(Killed, enemy, enemy.index, enemy.kind, "antimatter", "antimatter")
    world.remove(enemy)
