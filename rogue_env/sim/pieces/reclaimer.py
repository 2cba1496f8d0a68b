"""The reclaimer sells an empty magazine one of its own rounds, for health and an alarm."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.tiles import ONE_WAY
from rogue_env.level.tuning import Tuning

from ..buttons import RECALL
from ..damage import wound_player
from ..enemies.drone import send_drone
from ..events import Reclaimed
from ..state import Placed
from ..traits import Traits
from ..weapons.rounds import find_lost_round, recover
from .behaviour import Appearance, ItemBehaviour
from .supplies import weigh_again

if TYPE_CHECKING:
    from ..world import World

_DRONE_HEIGHT: Final = 4  # tiles above it, where there is room
_DRONE_DISTANCE: Final = 3  # and to one side


def has_business(world: World) -> bool:
    """Whether the magazine is empty, with no round on its way back."""
    state = world.state
    is_coming = any(each.mode == "flying" or each.mode == "pulled" for each in state.rounds)
    return world.magazine > 0 and not (state.ammo or is_coming)


class Reclaimer(ItemBehaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(rearms=True)

    def visit(self, world: World) -> None:
        is_held = world.state.player.held.gun == RECALL and self.is_at_hand(world)
        self.time_a_hold(world, is_held and has_business(world), world.tuning.reclaim_time)

    def ring(self, world: World) -> None:
        state, player = world.state, world.state.player
        was_lost = find_lost_round(world)
        if not was_lost:
            round_ = state.rounds[_furthest(list(state.rounds), player)]
            if round_.mode == "carried":
                carrier = state.enemies[round_.carrier]
                world.behaviour(carrier).lost_a_round(carrier)
            recover(world, round_, "returned")
            weigh_again(world)
        state.rounds_reclaimed += 1
        player.recall_served = True
        price = 0 if world.invulnerable else min(world.tuning.reclaim_price, player.health - 1)
        x, y = self.item.centre
        world.events.append(Reclaimed(state.tick, x, y, price, was_lost))
        if price:
            wound_player(world, "world", "toll", price)
        self._raise_the_alarm(world)

    def appearance(self, world: World) -> Appearance | None:
        x, y = self.item.centre
        shown = Appearance(x, y, 0.5, 0.5)
        shown.useful = 0.5 if has_business(world) else 0.0
        shown.ticks_to_change = self.ticks_left(world)
        return shown

    def _raise_the_alarm(self, world: World) -> None:
        """It sends a drone that is dead, or else the furthest that has fallen asleep."""
        spawns = world.level.spawns
        drones = [e for e in world.state.enemies if spawns[e.index].origin == "alarm"]
        idle = [e for e in drones if not e.health] or [e for e in drones if e not in world.awake]
        if idle:
            col, row = self._entrance(world)
            drone = idle[_furthest(list(idle), world.state.player)]
            send_drone(world, drone, col + 0.5, row + 0.5)

    def _entrance(self, world: World) -> tuple[int, int]:
        rows, col, row = world.terrain.rows, int(self.item.box[0]), int(self.item.box[1])
        for _ in range(_DRONE_HEIGHT):
            row -= rows[row - 1][col] <= ONE_WAY
        left = right = col
        for _ in range(_DRONE_DISTANCE):
            left -= rows[row][left - 1] <= ONE_WAY
            right += rows[row][right + 1] <= ONE_WAY
        return left if col - left > right - col else right, row


def _furthest(things: list[Placed], player: Placed) -> int:
    distances = [abs(thing.x - player.x) + abs(thing.y - player.y) for thing in things]
    return distances.index(max(distances))


BEHAVIOUR: Final = Reclaimer
