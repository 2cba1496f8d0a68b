"""What draws a person one way more than another: markers, signs, the exit, and things to take."""

import math
import re
from random import Random
from typing import Final

from rogue_env.level.model import Box
from rogue_env.level.track import Point
from rogue_env.sim.world import World

from .knowledge import Knowledge

_GLANCE: Final = 0.015  # the chance in a step, at full attention, of a look behind or through walls
_SIGHT_STEP: Final = 0.5  # tiles between the points of a line of sight
_POINTS_AT: Final = 25.0  # tiles from a sign, to the place that its words are taken to mean
_BEEN_THERE: Final = 5.0
_WAYS: Final = {
    **dict.fromkeys(["left", "west", "←", "<-"], (-1, 0)),
    **dict.fromkeys(["right", "east", "→", "->"], (1, 0)),
    **dict.fromkeys(["up", "above", "upstairs", "climb", "↑"], (0, -1)),
    **dict.fromkeys(["down", "below", "downstairs", "↓"], (0, 1)),
}
_WORD: Final = re.compile(r"\{\w+\}|\w+|<-|->|[←→↑↓]")  # a key's name in braces is no direction


class Leads:
    def __init__(self, knowledge: Knowledge, attention: float, random: Random) -> None:
        self._knowledge, self._attention, self._random = knowledge, attention, random
        self._pointed_at: Point | None = None
        self._passed = 0  # a bit mask of items
        self._was_locked = False

    def look(self, world: World, view: Box) -> None:
        """Once a step."""
        state, knowledge = world.state, self._knowledge
        if knowledge.has_found_the_exit:
            return
        # A marker points at the exit when it unlocks, and from a terminal once the switches are on.
        is_marked = self._was_locked and state.unlocked
        is_marked |= state.terminal >= 0 and not world.objectives.live_switches(state)
        self._was_locked = not state.unlocked
        knowledge.has_found_the_exit = is_marked
        for way_out in world.level.exits:
            if way_out.overlaps(view[0], view[1], view[2], view[3]):
                knowledge.has_found_the_exit |= self._notices(world, way_out.centre)

    def read(self, text: str, x: float, y: float) -> None:
        ways = [_WAYS[word] for word in _WORD.findall(text.lower()) if word in _WAYS]
        if ways:
            self._pointed_at = x + _POINTS_AT * ways[0][0], y + _POINTS_AT * ways[0][1]

    def strongest(self, world: World) -> Point | None:
        state, level, seen = world.state, world.level, self._knowledge.seen
        here = state.player.x, state.player.y
        if self._pointed_at is not None:
            is_near = math.dist(here, self._pointed_at) < 2 * _POINTS_AT
            if is_near and not seen.has_point(self._pointed_at[0], self._pointed_at[1]):
                return self._pointed_at
            self._pointed_at = None
        marked = [level.switches[index].centre for index in world.objectives.live_switches(state)]
        places = [place for place in marked if not seen.has_point(place[0], place[1])]
        if not places and self._knowledge.has_found_the_exit and state.unlocked:
            places = [way_out.centre for way_out in level.exits]
        places = places or self._bait(world)
        return min([(math.dist(here, place), place) for place in places])[1] if places else None

    def _bait(self, world: World) -> list[Point]:
        player, places = world.state.player, []
        for item in world.cache.in_range.at(player.x, player.y).items:
            x, y = item.centre
            if abs(x - player.x) + abs(y - player.y) < _BEEN_THERE:
                self._passed |= 1 << item.index
            if not (self._passed | world.state.taken) >> item.index & 1:
                if self._knowledge.seen.has_point(x, y):
                    places.append((x, y))
        return places

    def _notices(self, world: World, place: Point) -> bool:
        player = world.state.player
        dx, dy = place[0] - player.x, place[1] - player.y
        if dx * player.vx > 0 or self._random.random() < _GLANCE * self._attention:
            return True
        points = int(math.hypot(dx, dy) / _SIGHT_STEP) + 1
        return not any(
            world.terrain.is_solid(player.x + dx * point / points, player.y + dy * point / points)
            for point in range(points)
        )
