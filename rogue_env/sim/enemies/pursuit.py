"""Following a real route over the navigation graph, leaps included."""

from __future__ import annotations

import math
from collections import deque
from functools import lru_cache
from typing import TYPE_CHECKING, Final

from rogue_env.level.tiles import ONE_WAY, RAMPS, THIN
from rogue_env.level.track import Point
from rogue_env.level.units import TICK_RATE
from rogue_env.navigation.graph import NavGraph
from rogue_env.navigation.leaps import Move

from ..state import Enemy
from .footwork import face

if TYPE_CHECKING:
    from ..world import World

_STRETCH: Final = 8  # routes lead to a stretch of floor, not to a cell, so that few are ever needed
Cell = tuple[int, int]


def next_hop(
    world: World, graph: NavGraph, node: int, goal: int, limit: float = math.inf
) -> tuple[int, Move] | None:
    """The next node on the way to `goal`, if that is no further off than `limit`."""
    if node == goal:
        return None
    first, last = min(node, goal), max(node, goal)
    if last - first < 2 * _STRETCH and all(graph.is_node(n) for n in range(first, last + 1)):
        return node + (1 if goal > node else -1), "walk"
    while goal % _STRETCH and graph.is_node(goal - 1):
        goal -= 1
    routes = world.cache.routes_to(graph, goal)
    return routes.step(node) if routes.distance(node) <= limit else None


def follow_route(enemy: Enemy, speed: float) -> None:
    """One tick along `enemy.route`, at a speed in tiles a second."""
    x, y = enemy.route[0]
    step = speed * enemy.pace / TICK_RATE
    gap = math.hypot(x - enemy.x, y - enemy.y)
    share = 1.0 if gap <= step else step / gap
    face(enemy, x)
    enemy.vx, enemy.vy = (x - enemy.x) * share, (y - enemy.y) * share
    if gap <= step:
        enemy.x, enemy.y, enemy.route = x, y, enemy.route[1:]
    else:
        enemy.x += enemy.vx
        enemy.y += enemy.vy


def route_for(enemy: Enemy, graph: NavGraph, start: int, end: int, move: Move) -> tuple[Point, ...]:
    cells = [_stand(graph, end)] if move in ("walk", "ride") else _leap(graph, start, end, move)
    enemy.grounded = move == "walk"
    return tuple((col + 0.5, row + 1 - enemy.half_height) for col, row in cells)


def _stand(graph: NavGraph, node: int) -> Cell:
    """The cell that a body on a node fills: on a slope, the one above."""
    (col, row), rows = graph.cell(node), graph.terrain.rows
    return col, row - (rows[row][col] in RAMPS and rows[row - 1][col] <= ONE_WAY)


@lru_cache(maxsize=512)
def _leap(graph: NavGraph, start: int, end: int, move: Move) -> list[Cell]:
    """The cells along one edge: over an apex if there is room, and never through a solid."""
    here, there = _stand(graph, start), _stand(graph, end)
    if move == "jump":
        apex = (here[0] + there[0]) // 2, min(here[1], there[1]) - 1
        up, down = _cells_between(graph, here, apex), _cells_between(graph, apex, there)
        if up and down:
            return up + down[1:]
    return _cells_between(graph, here, there)


def _cells_between(graph: NavGraph, start: Cell, end: Cell) -> list[Cell]:
    rows, level = graph.terrain.rows, graph.terrain.level
    margin = math.ceil(level.tuning.jump_height) + 1
    cols = range(max(0, min(start[0], end[0]) - margin), max(start[0], end[0]) + margin + 1)
    lines = range(min(start[1], end[1]) - margin, max(start[1], end[1]) + 1)

    def is_open(col: int, row: int) -> bool:
        if col not in cols or row not in lines or col >= level.width:
            return False
        tile = rows[row][col]
        return tile <= ONE_WAY or tile in THIN or (tile in RAMPS and (col, row) == end)

    came_from, frontier = {start: start}, deque([start])
    while frontier and end not in came_from:
        col, row = cell = frontier.popleft()
        for dx, dy in ((1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)):
            near = col + dx, row + dy
            clear = (
                is_open(col + dx, row + dy) and is_open(col + dx, row) and is_open(col, row + dy)
            )
            if clear and near not in came_from:
                came_from[near] = cell
                frontier.append(near)
    if end not in came_from:
        return []
    cells = [end]
    while cells[-1] != start:
        cells.append(came_from[cells[-1]])
    return cells[::-1]
