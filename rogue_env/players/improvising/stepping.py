"""Plays a bare world a step at a time, which is far cheaper than an environment."""

from typing import Final

from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.state import Round, State
from rogue_env.sim.world import World

NOWHERE: Final = -1
_ON_THE_FLOOR: Final = 0.7  # tiles: more than a slope lifts the player, and less than a crate
_AIRBORNE: Final = "flying", "pulled"
_SPENT: Final = "loose", "carried"


def play(world: World, buttons: Buttons, guide: Guide | None = None, ticks: int = STEP) -> None:
    world.events = []
    for _ in range(ticks):
        heard = len(world.events)
        world.tick(buttons)
        if guide is not None:
            guide.follow(heard)


def footing(world: World) -> int:
    """The node whose fixed floor the player stands on, or `NOWHERE`."""
    player = world.state.player
    if not player.grounded or player.dashing:
        return NOWHERE
    graph = world.cache.graph(world.state.ways_open, False)
    node = graph.locate(player.x, player.y)
    if node is None or not graph.is_safe_floor(node):
        return NOWHERE
    return node if abs(graph.position(node)[1] - player.y) < _ON_THE_FLOOR else NOWHERE


def has_a_round_in_flight(world: World) -> bool:
    return any(
        round_.mode in _AIRBORNE or (round_.mode not in _SPENT and not round_.resting)
        for round_ in world.state.rounds
    )


def armed_rounds(state: State) -> list[Round]:
    """Those that roll or lie about, and may yet do something."""
    return [r for r in state.rounds if r.mode not in _AIRBORNE and r.mode not in _SPENT]


def longest_round_trip(world: World) -> int:
    """Of the platforms in view, in ticks."""
    player = world.state.player
    platforms = world.cache.in_view.at(player.x, player.y).platforms
    return max([platform.track.period for platform in platforms], default=0)


def stock(world: World) -> int:
    """The rounds that have not been lost."""
    return world.state.ammo + len(world.state.rounds)
