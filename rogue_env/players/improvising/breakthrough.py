"""What counts as getting past the place where a player is held up."""

import math
from typing import Final

from rogue_env.planning.guide import Guide
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.world import World

from .berths import berths, is_near_a_wall
from .stepping import NOWHERE, footing, has_a_round_in_flight, play, stock
from .targets import (
    Target,
    can_travel,
    has_the_rounds,
    holds,
    is_attained,
    living,
    milestones,
    misplacement,
)
from .tricks import Playbook, Stage, locate

# A licence: what may be given up on the way.
NOTHING: Final = 0
ROUNDS: Final = 1  # those that the rest of the playbook can do without
ANYTHING: Final = 2  # crates may be pushed astray too

_STRIDE: Final = 6.0  # tiles along the graph
_SHOVE: Final = 1.0  # tiles by which crates may end up further out of place
_ELBOW_ROOM: Final = 1.0  # tiles behind a crate, without which it cannot be pushed back


class Breakthrough:
    def __init__(self, world: World, heading: Guide, playbook: Playbook, licence: int) -> None:
        self._start, self._plan, self._playbook = world.fork(), heading.plan, playbook
        stage = locate(playbook, world, heading.node)
        self._node, self._distance, self._stage = heading.node, heading.distance, stage.number
        self._disorder = _disorder(stage, world) + _SHOVE if licence < ANYTHING else math.inf
        self._wedged = _wedged(stage, world) if licence < ANYTHING else -1
        self._milestones = world.objectives.milestones(world.state)
        self._stock, self._may_spend = stock(world), licence >= ROUNDS
        self._is_empty = not world.state.ammo
        self._has_a_goal: dict[tuple[int, int], bool] = {}  # by node and open doors

    def is_met(self, world: World) -> bool:
        node, state = footing(world), world.state
        if node == NOWHERE or has_a_round_in_flight(world):
            return False
        if stock(world) < self._stock and not self._may_spend:
            return False
        stage = locate(self._playbook, world, node)
        needed = 0 if stage.entry is None else min(stage.entry.target.rounds, self._stock)
        if stock(world) < needed or _disorder(stage, world) > self._disorder:
            return False
        if _wedged(stage, world) & ~self._wedged:
            return False
        if stage.number != self._stage:
            return stage.number > self._stage
        if world.objectives.milestones(state) > self._milestones or (self._is_empty and state.ammo):
            return True
        if self._distance < math.inf:
            distance = self._plan.routes.distance(node)
            return distance <= self._distance - _STRIDE or distance == 0 < self._distance - 2
        if (node, state.ways_open) not in self._has_a_goal:
            self._has_a_goal[node, state.ways_open] = Guide(world).distance < math.inf
        return self._has_a_goal[node, state.ways_open]

    def target(self, actions: list[Buttons]) -> Target:
        """What the actions that met it have come to."""
        start, end = self._start, self._start.fork()
        for buttons in actions:
            play(end, buttons)
        if end.state.outcome == "won":
            return Target(within=-2.0) if is_attained(Target(), start) else Target()
        node = footing(end)
        entry = locate(self._playbook, end, node).entry
        to_kill = sum(1 << enemy.index for enemy in start.objectives.enemies_to_kill(start.state))
        target = Target() if entry is None else entry.target
        target = target._replace(
            node=node,
            switches=end.state.switches_on,
            doors=target.doors | end.state.ways_open & ~start.state.ways_open & _plate_doors(start),
            milestones=milestones(end),
            dead=to_kill & ~living(end, to_kill),
            rounds=min(stock(end), max(target.rounds, end.state.ammo)),
            crates=berths(end.cache, end.state, [index for index, _, _ in target.crates]),
        )
        # Not `is_attained`, which is false of any target for one who stands on a crate.
        is_as_good = holds(target, start) and not misplacement(target, start)
        is_as_good = is_as_good and has_the_rounds(target, start, self._node)
        if not (is_as_good and can_travel(target, start, self._node)):
            return target
        # The graph has a way there, which has not worked.
        routes = self._plan.routes
        if routes.distance(node) < math.inf and not self._plan.goal.risky:
            goal = routes.end(node)
            return target._replace(node=goal, within=routes.distance(node) - routes.goals[goal] + 1)
        return target._replace(within=2.0)


def _plate_doors(world: World) -> int:
    """No switch or kill tells that one of these has been opened."""
    return sum(1 << door.index for door in world.level.doors if door.plates)


def _wedged(stage: Stage, world: World) -> int:
    """A bit mask of the crates that are needed elsewhere, and stand too near to a wall."""
    mask = 0
    for place in () if stage.entry is None else stage.entry.target.crates:
        if is_near_a_wall(world, world.state.crates[place[0]], _ELBOW_ROOM):
            mask |= bool(misplacement(Target(crates=(place,)), world)) << place[0]
    return mask


def _disorder(stage: Stage, world: World) -> float:
    return 0.0 if stage.entry is None else misplacement(stage.entry.target, world)
