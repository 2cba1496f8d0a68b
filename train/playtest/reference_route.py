"""The winning route as a measure: how far along the level any other play has come."""

import math
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from rogue_env.level.track import Point

from ..search.scenario import Route

_NEAR = 2  # tiles: this close to the route counts as on it


class Waypoint(NamedTuple):
    x: float
    y: float
    switches_on: int


class ReferenceRoute:
    def __init__(self, route: Route) -> None:
        self.waypoints: list[Waypoint] = []
        for world in route.along():
            state = world.state
            point = Waypoint(state.player.x, state.player.y, state.switches_on)
            if not self.waypoints or math.dist(point[:2], self.waypoints[-1][:2]) >= 1:
                self.waypoints.append(point)
        if state.outcome != "won":  # the rest of the way is a guess: straight to the exit
            last, goal = self.waypoints[-1], world.level.exits[0].centre
            steps = int(math.dist(last[:2], goal))
            self.waypoints += [
                last._replace(
                    x=last.x + (goal[0] - last.x) * step / steps,
                    y=last.y + (goal[1] - last.y) * step / steps,
                )
                for step in range(1, steps + 1)
            ]
        self._switches = self.waypoints[-1].switches_on
        self._near: dict[tuple[int, int], list[int]] = defaultdict(list)
        for index, (x, y, _) in enumerate(self.waypoints):
            for col in range(int(x) - _NEAR, int(x) + _NEAR + 1):
                for row in range(math.floor(y) - _NEAR + 1, math.floor(y) + _NEAR + 1):
                    self._near[col, row].append(index)

    @property
    def points(self) -> list[Point]:
        return [(round(x, 2), round(y, 2)) for x, y, _ in self.waypoints]

    def shares(self, path: Iterable[Waypoint]) -> list[float]:
        """For each point of a path, the share of the route that lies behind it.

        A route can pass one place twice, so a point is matched only with waypoints at which
        about as many switches were on, and of those with the nearest to the last match.
        """
        waypoints, at, shares = self.waypoints, 0, []
        for x, y, switches_on in path:
            if near := self._near.get((int(x), math.floor(y))):
                done = (switches_on & self._switches).bit_count()
                fitting = [i for i in near if waypoints[i].switches_on.bit_count() == done]
                if fitting:
                    pass_ = min(fitting, key=lambda index: abs(index - at - 1))
                    same_pass = (index for index in fitting if abs(index - pass_) <= 2 * _NEAR + 1)
                    at = min(same_pass, key=lambda index: math.dist(waypoints[index][:2], (x, y)))
            shares.append(at / max(1, len(waypoints) - 1))
        return shares
