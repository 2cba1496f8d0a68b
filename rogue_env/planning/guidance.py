"""What an agent is told of the way on: the next goal, and the next leg of the route there."""

import math
from typing import Final

from mypy_extensions import mypyc_attr

from rogue_env.level.corridor import FLOOR, GATE, LENGTH, Barrier
from rogue_env.level.tiles import ONE_WAY
from rogue_env.level.track import Point
from rogue_env.navigation.leaps import Move
from rogue_env.sim.endless.overclock import Overclock

from .goals import GoalKind
from .guide import Guide
from .shot_finder import FiringSpot

_ON_THE_SPOT: Final = 0.3  # tiles, within which there is no need to move
_GATEWAY: Final = Barrier(GATE + LENGTH, FLOOR - 3, FLOOR, metal=False)


@mypyc_attr(acyclic=True)
class Guidance:
    """Positions are in tiles from the player."""

    def __init__(
        self, kind: GoalKind, goal: Point, distance: float, takeoff: Point, landing: Point
    ) -> None:
        self.kind: GoalKind = kind
        self.goal, self.takeoff, self.landing = goal, takeoff, landing
        self.distance = distance  # infinite where no route is known
        self.heading = 0
        self.move: Move = "walk"  # from the take-off to the landing
        self.drops = self.rides = False  # whatever the move is
        self.arrived = False  # at the take-off
        self.swap = False  # the shot needs another barrel
        self.spot: FiringSpot | None = None  # if the walk ends in a shot


def route_guidance(guide: Guide) -> Guidance:
    plan, node, player = guide.heading(), guide.node, guide.world.state.player
    routes, x, y = plan.routes, player.x, player.y
    takeoff, landing, move = routes.leg(node)
    (from_x, from_y), (to_x, to_y) = routes.graph.position(takeoff), routes.graph.position(landing)
    spot = plan.spots.get(takeoff) if move == "walk" else None
    if spot:
        from_x = to_x = spot.x
    goal, start, end = (plan.x - x, plan.y - y), (from_x - x, from_y - y), (to_x - x, to_y - y)
    shown = Guidance(plan.goal.kind, goal, routes.distance(node), start, end)
    shown.move, shown.spot, shown.arrived = move, spot, node == takeoff
    shown.drops, shown.rides = move == "drop", move == "ride" or routes.graph.is_ride(landing)
    shown.swap = bool(plan.spots) and plan.goal.barrel != player.barrel
    ahead = (to_x if shown.arrived else from_x) - x
    shown.heading = 1 if ahead > _ON_THE_SPOT else -1 if ahead < -_ON_THE_SPOT else 0
    return shown


def opening_guidance(world: Overclock) -> Guidance:
    """In Overclock, the leg is the next jump or drop on the way to the next opening."""
    player, motion = world.state.player, world.cache.motion
    opening = world.next_barrier or _GATEWAY
    feet = player.y + player.half_height
    to_x, to_y = _foothold(world, opening, feet)
    rise = feet - to_y
    jump, drop = rise > 0.5, feet - player.half_height < opening.top
    takeoff = player.x
    if jump:
        lead = motion.ticks_to_rise(min(rise, motion.height)) + motion.rise_ticks
        takeoff = to_x - player.vx * lead / 2
    elif drop:
        takeoff = to_x - player.vx * (motion.ticks_to_fall(-rise) + motion.buffer)
    goal = opening.x - player.x, (opening.top + opening.bottom) / 2 - player.y
    shown = Guidance(
        "exit", goal, max(0.0, goal[0]), (takeoff - player.x, 0.0), (to_x - player.x, -rise)
    )
    shown.heading, shown.drops = 1, drop
    shown.move = "jump" if jump else "drop" if drop else "walk"
    shown.arrived = (jump or drop) and takeoff <= player.x
    return shown


def _foothold(world: Overclock, opening: Barrier, feet: float) -> Point:
    """The nearest higher footing ahead, up to the opening's sill; with none, that sill."""
    rows, reach = world.terrain.rows, world.cache.motion.height
    lowest, highest = math.ceil(feet - 1.5), max(opening.bottom, math.ceil(feet - reach))
    for col in range(int(world.state.player.x) + 1, int(opening.x)):
        for row in range(lowest, highest - 1, -1):
            if rows[row][col] == ONE_WAY:
                return col + 1.0, float(row)
            if rows[row][col] > ONE_WAY:  # a slope, which lifts the player with no jump
                return col + 1.0, feet
    return opening.x, float(opening.bottom)
