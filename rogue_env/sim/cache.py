"""What all episodes of one level share: behaviours, geometry, indexes and graphs."""

from collections.abc import Callable
from functools import lru_cache, partial

from rogue_env.level.model import Level
from rogue_env.level.motion import Motion
from rogue_env.level.terrain import MARGIN_COLS, Terrain, Terrains, open_terrain
from rogue_env.level.units import TICK_RATE
from rogue_env.navigation.graph import Graphs, NavGraph
from rogue_env.navigation.routes import Routes

from .enemies import factory as enemy_factory
from .objectives import Objectives
from .physics.faces import REACH
from .physics.outline import Outline
from .physics.solver import Solver
from .pieces import factory as piece_factory
from .pieces.crumbling import CrumbleBehaviour
from .pieces.doors import ClosingDoor
from .pieces.lock_in import HatchBehaviour
from .pieces.respawn import RespawnBehaviour
from .pieces.supplies import CrateSupply
from .player.skills import factory as skill_factory
from .state import Enemy
from .zones import Zones


class LevelCache:
    """Whatever is costly is built as it is needed."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self.tuning = tuning = level.tuning
        self.motion = Motion(tuning)
        self.gravity = tuning.gravity / (TICK_RATE * TICK_RATE)
        self.objectives = Objectives(level)
        self.behaviours = enemy_factory.behaviours_of(level)
        self.skills = skill_factory.skills_of(level)
        self.pieces = pieces = piece_factory.behaviours_of(level)
        # The pieces that others work, by the index of the door, hatch, tile, crate or enemy.
        self.doors = {each.piece.index: each for each in pieces if isinstance(each, ClosingDoor)}
        self.hatches = [each for each in pieces if isinstance(each, HatchBehaviour)]
        self.crumbles = [each for each in pieces if isinstance(each, CrumbleBehaviour)]
        self.crate_supplies = {each.crate: each for each in pieces if isinstance(each, CrateSupply)}
        self.respawns = {each.enemy: each for each in pieces if isinstance(each, RespawnBehaviour)}
        self.sensors = [each for each in pieces if each.is_sensor()]
        self.doors_open_at_first = self.objectives.doors_open_at_first()
        self.doors_open_at_first |= sum(1 << door.index for door in level.doors if door.stands_open)
        self.posted_enemies: list[Enemy] | None = None  # the first world leaves them here
        self.planner: object = None  # `planning` keeps its own here

        self.close = Zones(level, pieces, 4, 2 + self.motion.max_fall * tuning.stim_jump)
        self.in_view = Zones(level, pieces, 4, 8.0)
        self.in_range = Zones(level, pieces, 8, float(REACH))
        self.all_doors = (1 << len(level.doors)) - 1
        self._open_terrain = terrain = open_terrain(level)
        self.outline = Outline(terrain)
        self.solver = Solver(level)
        self._danger: dict[int, bytes] = {}

        # Not methods: a cache that referred to itself would outstay its level.
        self.terrain: Callable[[int], Terrain] = lru_cache(64)(Terrains(terrain).with_doors)
        self.crumbled: Callable[[Terrain, int], Terrain] = lru_cache(64)(_crumbled)
        self.graph: Callable[[int, bool], NavGraph] = lru_cache(32)(
            partial(_graph, Graphs(level), self.terrain)
        )
        self.routes_to: Callable[[NavGraph, int], Routes] = lru_cache(128)(_routes_to)

    def danger(self, row: int) -> bytes:
        """For each column, 1 if a piece that hurts or blocks ever passes through it in this row."""
        if row not in self._danger:
            line = bytearray(self.level.width + MARGIN_COLS)
            for each in self.pieces:
                if each.piece.overlaps(0, row + 1e-6, self.level.width, row + 1):
                    traits = each.traits(self.tuning)
                    if traits is not None and (traits.hurts or traits.blocks):
                        left, _, right, _ = each.piece.box
                        for col in range(int(left), int(right - 1e-6) + 1):
                            line[col] = 1
            self._danger[row] = bytes(line)
        return self._danger[row]

    def release(self) -> None:
        """Free what is bulky, for a level that has been left. It is built again if it is needed."""
        self.outline = Outline(self._open_terrain)
        self.solver = Solver(self.level)
        for zones in (self.close, self.in_view, self.in_range):
            zones.clear()


def _crumbled(terrain: Terrain, gone: int) -> Terrain:
    return terrain.without_crumbles(gone)


def _graph(
    graphs: Graphs, terrain: Callable[[int], Terrain], doors_open: int, risky: bool
) -> NavGraph:
    return graphs.graph(terrain(doors_open), risky)


def _routes_to(graph: NavGraph, goal: int) -> Routes:
    return Routes(graph, {goal: 0.0})


@lru_cache(maxsize=16)
def cache_of(level: Level) -> LevelCache:
    return LevelCache(level)
