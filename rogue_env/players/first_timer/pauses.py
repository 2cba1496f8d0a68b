"""When a person stops: to take in a new screen, to read, to size up a leap, and to think."""

import math
from random import Random
from typing import Final

from rogue_env.level.model import Prompt, Sign, Terminal
from rogue_env.level.track import Point
from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS, ticks
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP, Manoeuvre
from rogue_env.sim.scene import Scene
from rogue_env.sim.world import World

from ..human.wits import Wits
from ..improvising.stepping import NOWHERE, footing, has_a_round_in_flight
from ..improvising.tricks import Trick
from .knowledge import Knowledge
from .leads import Leads

_SCATTER: Final = 0.4  # of a pause's logarithm
_SCREENFUL: Final = SCREEN_COLS * SCREEN_ROWS
_MOST_OWED: Final = ticks(15)
_KEEPS: Final = ticks(2)  # a pause that cannot be begun within this is skipped
_FOLLOW_UP: Final = 0.3  # of its insight, for a trick that follows another, or a sign's hint
# In tiles.
_SAME_PUZZLE: Final = 12.0
_READS_FROM: Final = 2.0
_LOOKS_FROM: Final = 7.0
_GAP: Final = 3  # the least leap that is worth a look
_ENEMY_TOO_NEAR: Final = 5.0
_ROOM_TO_STOP: Final = 1.5


class Pauses:
    def __init__(self, knowledge: Knowledge, leads: Leads, wits: Wits, random: Random) -> None:
        self._knowledge, self._leads, self._wits, self._random = knowledge, leads, wits, random
        self._owed = self._lapses = 0
        self._surveyed = knowledge.seen.count - _SCREENFUL * (not knowledge.seen.count)
        self._last_hint: Point | None = None
        self._scares = knowledge.scares.copy()

    def owe(self, world: World, seconds: float) -> None:
        length = ticks(seconds * self._random.lognormvariate(0.0, _SCATTER))
        self._owed, self._lapses = min(self._owed + length, _MOST_OWED), world.state.tick + _KEEPS

    def think_about(self, world: World, trick: Trick) -> None:
        here = trick.poses[0].x, trick.poses[0].y
        if self._knowledge.is_new("trick", trick.tick):
            is_hinted = (
                self._last_hint is not None and math.dist(here, self._last_hint) < _SAME_PUZZLE
            )
            self.owe(world, self._wits.insight * (_FOLLOW_UP if is_hinted else 1.0))
            self._last_hint = trick.poses[-1].x, trick.poses[-1].y

    def errand(self, world: World, heading: Guide, scene: Scene) -> Manoeuvre | None:
        """To stand still, if it has a reason to and it is safe."""
        state, player = world.state, world.state.player
        if not player.grounded:
            return None
        self._take_in(world, scene)
        self._read(world)
        self._size_up(world, heading)
        if state.tick > self._lapses:
            self._owed = 0
        if self._owed < STEP or not _is_quiet(world, scene):
            return None
        slide = player.vx * abs(player.vx) / (2 * world.cache.motion.ground_accel)
        if not _has_room_to_stop(world, slide):
            return None
        self._owed, self._lapses = self._owed - STEP, state.tick + _KEEPS
        return Manoeuvre(player.x + slide)

    def _take_in(self, world: World, scene: Scene) -> None:
        knowledge = self._knowledge
        if knowledge.seen.count - self._surveyed >= _SCREENFUL:
            self._surveyed = knowledge.seen.count
            self.owe(world, self._wits.survey)
        for enemy in scene.enemies:
            if knowledge.is_new(enemy.kind, 0):
                self.owe(world, self._wits.look)

    def _read(self, world: World) -> None:
        level = world.level
        for sign in level.signs:
            self._read_if_near(world, "sign", sign)
        for terminal in level.terminals:
            self._read_if_near(world, "terminal", terminal)
        for prompt in level.prompts:
            self._read_if_near(world, "prompt", prompt)

    def _read_if_near(self, world: World, what: str, board: Sign | Terminal | Prompt) -> None:
        player, box = world.state.player, board.box
        x, y = box[0] + 0.5, box[1] + 0.5
        if abs(x - player.x) < _READS_FROM and abs(y - player.y) < _READS_FROM:
            if self._knowledge.is_new(what, board.index):
                self._leads.read(board.text, x, y)
                self._last_hint = x, y
                if self._random.random() < self._wits.diligence:
                    self.owe(world, len(board.text.split()) / self._wits.reading)

    def _size_up(self, world: World, heading: Guide) -> None:
        player, routes = world.state.player, heading.plan.routes
        leg = routes.leg(heading.node)
        (col, row), (to_col, to_row) = (
            routes.graph.cell(leg.takeoff),
            routes.graph.cell(leg.landing),
        )
        is_a_leap = leg.move != "walk" and max(abs(to_col - col), to_row - row) >= _GAP
        if is_a_leap and abs(col + 0.5 - player.x) < _LOOKS_FROM:
            if self._knowledge.is_new("leap", routes.graph.node(col - col % _GAP, row)):
                self.owe(world, self._wits.look)
        for x, y in self._scares:
            if abs(x - player.x) + abs(y - player.y) < _LOOKS_FROM + _ENEMY_TOO_NEAR:
                self._scares.remove((x, y))
                self.owe(world, 2 * self._wits.look)
                break


def _is_quiet(world: World, scene: Scene) -> bool:
    player = world.state.player
    if scene.shots or has_a_round_in_flight(world) or footing(world) == NOWHERE:
        return False
    return not any(
        enemy.mode != "patrol"
        or (abs(enemy.x - player.x) < _ENEMY_TOO_NEAR and abs(enemy.y - player.y) < _GAP)
        for enemy in scene.enemies
    )


def _has_room_to_stop(world: World, slide: float) -> bool:
    if not slide:
        return True
    graph, node = world.cache.graph(world.state.ways_open, False), footing(world)
    side = 1 if slide > 0 else -1
    cells = math.ceil(abs(slide) + _ROOM_TO_STOP)
    return all(graph.is_safe_floor(node + side * cell) for cell in range(1, cells + 1))
