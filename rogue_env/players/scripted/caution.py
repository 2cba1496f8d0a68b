"""What a player with unsteady hands allows for. Costs are in tiles of running."""

import math
from typing import Final

from rogue_env.navigation.graph import NavGraph
from rogue_env.planning.manoeuvre import APPROACHING, STEP, Manoeuvre
from rogue_env.planning.rehearsal import Outcome, Rehearsal

_WOUND: Final = 60.0
_LIFE: Final = 600.0
_FALL: Final = 0.1  # of a wound, for a landing that is missed
_OFF_THE_EDGE: Final = 0.2
_JUMP: Final = 1.0  # any at all


class Caution:
    """For one step. `slip` is the error of timing allowed for, in ticks; 0 fears nothing."""

    def __init__(self, rehearsal: Rehearsal, graph: NavGraph, slip: float) -> None:
        self._rehearsal, self._graph, self._slip = rehearsal, graph, slip
        self._wound = _LIFE if rehearsal.world.state.player.health <= 1 else _WOUND

    def near_miss(self, outcome: Outcome) -> float:
        return self._wound * self._chance(outcome.slack)

    def footing(self, outcome: Outcome) -> float:
        """For leaving the ground, and for landing near an edge."""
        if not (self._slip and outcome.flew):
            return 0.0
        slack = self._room_to_land(outcome) / self._rehearsal.world.cache.motion.speed
        return _JUMP + _FALL * self._wound * self._chance(slack)

    def mistiming(self, way: Manoeuvre, outcome: Outcome) -> float:
        """For what would come of a jump or dash that is a step early or late, or a late swerve."""
        is_aloft = not self._rehearsal.world.state.player.grounded
        slips = [(1, 0)] if is_aloft else [(-1, 0), (1, 0)] if way.launch == "jump" else []
        if way.launch == "dash" or way.dash_at >= 0:
            slips += [(0, -1), (0, 1)]
        if not (self._slip and slips):
            return 0.0
        cost = _OFF_THE_EDGE * self._wound * outcome.is_off_the_edge
        for slip, dash_slip in slips:
            other = self._rehearsal.run(way, APPROACHING, slip, dash_slip)
            cost += _LIFE if other.fatal else self._wound if other.hurt_by else 0.0
        return cost * self._chance(STEP) / 2

    def _chance(self, slack: float) -> float:
        if not self._slip or slack == math.inf:
            return 0.0
        return math.exp(-math.pow(max(0.0, slack) / self._slip, 2) / 2) / 2

    def _room_to_land(self, outcome: Outcome) -> float:
        graph, body, room = self._graph, outcome.body, math.inf
        node = graph.under(body.x, body.y)
        if not node or graph.is_ride(node):
            return room
        x = graph.position(node)[0]
        for side in [-1, 1]:
            for cells in [1, 2]:
                if not graph.is_safe_floor(node + side * cells):
                    if not self._rehearsal.world.terrain.is_solid(x + side * cells, body.y):
                        room = min(room, (x - body.x) * side + cells - 0.5 + body.half_width)
                    break
        return room
