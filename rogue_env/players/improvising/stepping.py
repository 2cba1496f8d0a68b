"""Plays a bare world a step at a time, which is far cheaper than an environment."""

from typing import Final

from rogue_env.planning.guide import Guide
from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.state import Round, State
from rogue_env.sim.world import World

NOWHERE: Final = -1
_ON_THE_FLOOR: Final = 0.7  # tiles: more than a slope lifts the player, and less than a crate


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
    graph = world.cache.graph(world.state.doors_open, False)
    node = graph.locate(player.x, player.y)
    if node is None or not graph.is_safe_floor(node):
        return NOWHERE
    return node if abs(graph.position(node)[1] - player.y) < _ON_THE_FLOOR else NOWHERE


def has_a_round_in_flight(world: World) -> bool:
    return any(
        round_.mode in ("flying", "pulled") or (round_.mode == "bomb" and not round_.resting)
        for round_ in world.state.rounds
    )


def bombs(state: State) -> list[Round]:
    return [round_ for round_ in state.rounds if round_.mode == "bomb"]


def stock(world: World) -> int:
    """The rounds that have not been lost."""
    return world.state.ammo + len(world.state.rounds)
