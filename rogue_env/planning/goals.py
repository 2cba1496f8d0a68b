"""A goal, and a plan for getting to it."""

from typing import Literal, NamedTuple

from rogue_env.navigation.routes import Routes

from .shot_finder import FiringSpot

GoalKind = Literal["exit", "switch", "target", "enemy", "pickup", "boss", "round", "place"]


class Goal(NamedTuple):
    """A "switch" is to be touched, a "target" is a switch to be shot, and a "place" is one that
    a player has picked for itself."""

    kind: GoalKind
    which: int = 0
    barrel: str = "pistol"
    risky: bool = False  # the way there needs the longest jumps
    thrifty: bool = False  # no round can be spared
    # In a lock-in: where metal crates stand. Shots there keep well within their range, too.
    backstops: tuple[tuple[float, float], ...] | None = None


class Plan:
    def __init__(
        self, goal: Goal, x: float, y: float, routes: Routes, spots: dict[int, FiringSpot]
    ) -> None:
        self.goal, self.x, self.y, self.routes = goal, x, y, routes
        self.spots = spots  # by node, if the goal is to be shot
