"""Where to stand in order to touch, shoot or recall something.

It looks only at what stays put, so its answers can be kept for the whole level.
"""

import math
from math import floor
from typing import Final

from mypy_extensions import mypyc_attr

from rogue_env.level.model import Box
from rogue_env.level.motion import HALF_HEIGHT
from rogue_env.level.tiles import RAMPS
from rogue_env.level.track import Point
from rogue_env.level.tuning import Tuning
from rogue_env.navigation.graph import NavGraph
from rogue_env.sim.cache import LevelCache
from rogue_env.sim.physics.rays import cast, in_sight, is_within
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Crate, Enemy
from rogue_env.sim.weapons.gun import MUZZLE_RISE

from .forecast import forecast

_DIAGONAL: Final = math.sqrt(0.5)
_DIRECTIONS: Final = [
    (dx * (_DIAGONAL if dy else 1.0), dy * (_DIAGONAL if dx else 1.0))
    for dx in (-1, 0, 1)
    for dy in (-1, 0, 1)
    if dx or dy
]
_FARTHEST_RECALL: Final = 12.0  # looked at, whatever the range
_RECALL_MARGIN: Final = (
    0.9  # for a player and a round that are not quite where they are taken to be
)
_MOST_LEGS: Final = 6  # of a shot that is traced back from its target
_BACK_OFF: Final = 1e-3  # from a surface, so that the next leg starts outside it
_CLEARANCE: Final = 0.3  # no shot is taken from nearer than this to either end of a leg
_NODE_SLACK: Final = 2.0  # the node under a point may be in the next column
_HOP_COST: Final = 3.0  # for each tile jumped to touch what has no floor of its own


@mypyc_attr(acyclic=True)
class FiringSpot:
    """A place from which a shot reaches the target."""

    def __init__(self, x: float, rise: float, facing: int, aim: int, distance: float) -> None:
        self.x, self.facing, self.aim, self.distance = x, facing, aim, distance
        self.rise = rise  # how far above the floor: more than 0 for a shot in mid-jump
        self.comes_back = True
        self.caught = not rise  # straight back into the hand
        self.end: Point = x, 0.0  # of the round's flight

    def merit(self) -> int:
        """Above all the round comes back; then it is fired standing, is caught, and flies level."""
        return 8 * self.comes_back + 4 * (not self.rise) + 2 * self.caught + (not self.aim)


@mypyc_attr(acyclic=True)
class _Leg:
    """A straight stretch of a shot that is traced backward."""

    def __init__(
        self, x: float, y: float, dx: float, dy: float, length: float, gone: float
    ) -> None:
        self.x, self.y, self.dx, self.dy, self.length = x, y, dx, dy, length
        self.gone = gone  # the length of the legs before it


def furthest_reach(tuning: Tuning) -> float:
    """Nothing is touched or shot from further off than this."""
    return 3 * tuning.round_range + tuning.jump_length + tuning.jump_height + 6


class ShotFinder:
    def __init__(
        self,
        cache: LevelCache,
        graph: NavGraph,
        crates: list[Crate] | None = None,
        spare: float = 0.0,
    ) -> None:
        """It takes `crates` to stay put too. A shot must have `spare` tiles of range to spare."""
        self._spare = spare
        self._cache, self._graph, self._crates = cache, graph, crates or []
        self._scene = self._scene_at(0.0, 0.0, [])

    def touching(self, box: Box) -> dict[int, float]:
        """The nodes from which a box is walked or jumped into, each with a cost."""
        graph, x, base = self._graph, (box[0] + box[2]) / 2, box[3]
        reach = self._cache.motion.height + 2 * HALF_HEIGHT
        node = graph.below(x, base - 0.01)
        if node and (rise := graph.cell(node)[1] + 1 - base) < reach:
            return {node: rise}
        costs: dict[int, float] = {}
        for near in self._nodes_around(x, base, self._cache.tuning.jump_length / 2 + 1, reach + 4):
            at_x, at_y = graph.position(near)
            if at_y + HALF_HEIGHT - base < reach:
                if in_sight(self._scene, at_x, min(at_y, base - 0.5), x, base - 0.5):
                    costs[near] = _HOP_COST * math.hypot(at_x - x, at_y - base)
        return costs

    def recalling(self, x: float, y: float) -> dict[int, float]:
        """The nodes from which a loose round at about (x, y) comes to hand."""
        reach = min(self._cache.tuning.recall_range - _RECALL_MARGIN, _FARTHEST_RECALL)
        costs = self.touching((x, y, x, y))
        for node in self._nodes_around(x, y, reach, reach):
            at_x, at_y = self._graph.position(node)
            if is_within(at_x - x, at_y - y, reach) and in_sight(self._scene, at_x, at_y, x, y):
                costs[node] = 0.0
        return costs

    def firing_spots(
        self, x: float, y: float, barrel: str, what: str, which: int
    ) -> dict[int, FiringSpot]:
        """The best shot from each node at an "enemy" or "switch" that stands at (x, y)."""
        graph = self._graph
        # A guess at an enemy's place may lie in a wall, from where lines leave the map.
        if graph.terrain.is_solid(x, y):
            return {}
        enemies: list[Enemy] = []
        if what == "enemy":
            kind = self._cache.level.spawns[which].kind
            enemies.append(Enemy(which, kind, self._cache.tuning.enemies[kind], x, y))
        bystanders = [e for e in self._cache.posted_enemies or [] if not e.row.hostile]
        enemies += bystanders
        best: dict[int, FiringSpot] = {}
        for at_x, at_y, facing, aim, distance in self._lines_to(x, y):
            node = graph.below(at_x, at_y)
            # A slope gives no steady height to shoot from.
            if node is None or graph.hurts(node) or graph.tile(node + graph.stride) in RAMPS:
                continue
            floor_y = graph.position(node)[1]
            rise = floor_y - at_y - MUZZLE_RISE
            if rise > self._cache.motion.height or rise < -0.5:
                continue
            spot = FiringSpot(at_x, rise if rise > 0.5 else 0.0, facing, aim, distance)
            to_beat = best[node].merit() if node in best else -1
            if spot.merit() <= to_beat:  # even if all goes well
                continue
            shot = forecast(self._scene_at(at_x, floor_y - spot.rise, enemies), barrel, facing, aim)
            spot.comes_back, spot.end = shot.is_safe(self._cache.tuning, self._spare), shot.end
            spot.caught = spot.caught and shot.ending == "caught"
            if any(person.index in shot.meets("enemy") for person in bystanders):
                continue
            if which in shot.meets(what) and spot.merit() > to_beat:
                best[node] = spot
        return best

    def span_of_fire(self, x: float, y: float) -> tuple[float, float]:
        """The least and the most x of any node from which (x, y) might be shot."""
        left = right = x
        if not self._graph.terrain.is_solid(x, y):
            for leg in self._legs_to(x, y):
                end = leg.x + leg.dx * leg.length
                left, right = min(left, end), max(right, end)
        return left - _NODE_SLACK, right + _NODE_SLACK

    def _scene_at(self, x: float, y: float, enemies: list[Enemy]) -> Scene:
        return Scene(self._cache, self._graph.terrain, None, x, y, enemies, [], self._crates)

    def _lines_to(self, x: float, y: float) -> list[tuple[float, float, int, int, float]]:
        """The places from which a shot might reach a target: (x, y, facing, aim, distance)."""
        places = []
        for leg in self._legs_to(x, y):
            dx, dy = leg.dx, leg.dy
            if dx:
                facing, aim = (-1 if dx > 0 else 1), -round(dy)
                for along in _crossings(leg.x, leg.y, dx, dy if aim else 0.0, leg.length):
                    places.append(
                        (leg.x + dx * along, leg.y + dy * along, facing, aim, leg.gone + along)
                    )
        return places

    def _legs_to(self, x: float, y: float) -> list[_Leg]:
        """Trace shots backward from a target."""
        reach, legs = self._cache.tuning.round_range, []
        for dx, dy in _DIRECTIONS:
            at_x, at_y, gone = x, y, 0.0
            for _ in range(_MOST_LEGS):
                impact = cast(self._scene, at_x, at_y, dx, dy, reach)
                length = impact.distance if impact else reach
                legs.append(_Leg(at_x, at_y, dx, dy, length, gone))
                gone += length
                if not impact or gone > 2 * reach or not (impact.metal or impact.thin):
                    break
                length += _BACK_OFF if impact.thin else -_BACK_OFF
                at_x, at_y = at_x + dx * length, at_y + dy * length
                if not impact.thin:
                    dx, dy = impact.reflect(dx, dy)
        return legs

    def _nodes_around(self, x: float, y: float, wide: float, tall: float) -> list[int]:
        graph, nodes = self._graph, []
        first, past = max(0, floor(x - wide)), min(self._cache.level.width, int(x + wide) + 1)
        for row in range(floor(y - tall), floor(y + tall) + 1):
            for node in range(graph.node(first, row), graph.node(past, row)):
                if graph.is_node(node) and not graph.hurts(node):
                    nodes.append(node)
        return nodes


def _crossings(x: float, y: float, dx: float, dy: float, length: float) -> list[float]:
    """How far along a line it passes each column's middle or, slanting, each row's muzzle."""
    start, step = (y - (1 - HALF_HEIGHT - MUZZLE_RISE), dy) if dy else (x - 0.5, dx)
    along, crossings = (-start if step > 0 else start) % 1 / abs(step), []
    while along < length - _CLEARANCE:
        if along > _CLEARANCE:
            crossings.append(along)
        along += 1 / abs(step)
    return crossings
