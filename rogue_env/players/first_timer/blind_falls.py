"""A fall to a landing that is not on screen. Until it shows, a person can only guess."""

from random import Random
from typing import Final

from rogue_env.level.track import Point
from rogue_env.level.units import ticks
from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import steer
from rogue_env.sim.buttons import MOVE_FOR, Buttons, press
from rogue_env.sim.world import World

from ..improvising.stepping import NOWHERE
from .knowledge import SeenMap

DEEP: Final = 5  # rows: any landing nearer than this is on screen
# How far out from the edge people guess the floor to be: in tiles, and in jumps' lengths.
NEAREST_GUESS: Final = 1.5
FURTHEST_GUESS: Final = 1.5
_AT_THE_EDGE: Final = 3.0  # tiles: a jump from further back is only a hop on the way there
_TOO_SOON: Final = ticks(0.3)  # after a landing, to get out of harm's way


class Fall:
    def __init__(self, edge: Point, began: int) -> None:
        self.edge, self.began = edge, began
        self.last_tick = began  # in the air

    def ends_in(self, tick: int, y: float) -> bool:
        """Whether something that happens at this tick and height is how it ends."""
        return self.began <= tick <= self.last_tick + _TOO_SOON and y - self.edge[1] > DEEP


def unseen_landing(heading: Guide, seen: SeenMap) -> int:
    """The node that the next leap falls to, if that has not been seen."""
    routes = heading.plan.routes
    leg = routes.leg(heading.node)
    is_deep = routes.graph.cell(leg.landing)[1] - routes.graph.cell(leg.takeoff)[1] > DEEP
    return leg.landing if is_deep and not seen.has(leg.landing) else NOWHERE


def guess(world: World, edge_x: float, share: float) -> float:
    """Where to steer for. `share` runs from 0 for the nearest guess, to 1."""
    furthest = FURTHEST_GUESS * world.tuning.jump_length
    out = NEAREST_GUESS + share * (furthest - NEAREST_GUESS)
    return edge_x + (out if world.state.player.x >= edge_x else -out)


class BlindFalls:
    def __init__(self, seen: SeenMap, reaction: float, random: Random) -> None:
        self._seen, self._reaction, self._random = seen, ticks(reaction), random
        self._landing, self._edge, self._edge_x = NOWHERE, 0.0, 0.0
        self._guess: float | None = None
        self._sinks_in = 0  # the tick at which it will have reacted to seeing the landing
        self.taken: list[Fall] = []

    def steered(self, world: World, heading: Guide, buttons: Buttons) -> Buttons | None:
        """The buttons with a guess for their steering; None if it can see where it is going."""
        state, player = world.state, world.state.player
        if player.grounded:
            self._landing, self._guess = unseen_landing(heading, self._seen), None
            routes = heading.plan.routes
            edge_x, self._edge = routes.graph.position(routes.leg(heading.node).takeoff)
            self._edge_x = player.x
            if abs(player.x - edge_x) > _AT_THE_EDGE:
                self._landing = NOWHERE
            return None
        if self._guess is not None:
            self.taken[-1].last_tick = state.tick
        if self._landing == NOWHERE:
            return None
        if not self._seen.has(self._landing):
            self._sinks_in = state.tick + self._reaction
        elif self._guess is None or state.tick >= self._sinks_in:
            self._landing = NOWHERE
            return None
        if self._guess is None:
            if player.vy <= 0:
                return None
            self._guess = guess(world, self._edge_x, self._random.random())
            self.taken.append(Fall((self._edge_x, self._edge), state.tick))
        return press(MOVE_FOR[steer(world.cache.motion, player, self._guess)], gun=buttons.gun)
