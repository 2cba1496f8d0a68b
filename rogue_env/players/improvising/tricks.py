"""A route as a player keeps it: the few stretches that plain travel does not cover."""

from typing import Final, NamedTuple

from rogue_env.sim.buttons import Buttons
from rogue_env.sim.world import World

from .targets import Target, can_travel, holds, misplacement

NO_STAGE: Final = -1
_AS_WELL_PLACED: Final = 0.35  # tiles of misplacement that do not make one entry worse than another


class Pose(NamedTuple):
    """One moment of a trick."""

    x: float
    y: float
    vx: float
    vy: float
    grounded: bool
    facing: int
    ammo: int
    deeds: int  # switches, kills and pickups since the trick began
    crates: tuple[tuple[int, float, float], ...]  # those that the trick moves
    decoy: float | None  # its x, if one is out


class Entry(NamedTuple):
    """A moment at which a trick can be taken up."""

    step: int
    target: Target


class Trick(NamedTuple):
    actions: list[Buttons]
    poses: list[Pose]  # before each action, and after the last
    entries: list[Entry]
    target: Target  # what it is for
    tick: int  # of its route, when it began
    routine: bool = False  # the pilot does as much by itself
    rounds_lost: int = 0
    damage: int = 0
    forgiveness: float = 0.0  # how well it bears slips of timing, up to 1
    partners: tuple[tuple[int, float, float], ...] = ()  # enemies that it needs, and where
    barrel: str = ""  # to have in hand as it begins, if it fires


Playbook = list[Trick]


class Stage(NamedTuple):
    """How far along a playbook a state is. Past the last trick, there is no entry."""

    number: int
    entry: Entry | None


def deeds(world: World) -> int:
    state = world.state
    return state.switches_on.bit_count() + state.taken.bit_count() + state.kills


def locate(playbook: Playbook, world: World, node: int) -> Stage:
    """The last entry that can be travelled to, among those whose crates stand best."""
    if not playbook:
        return Stage(0, None)
    last = playbook[-1].target
    if holds(last, world) and not misplacement(last, world) and can_travel(last, world, node):
        return Stage(len(playbook), None)
    found: list[tuple[float, Stage]] = []
    for number in range(len(playbook) - 1, -1, -1):
        for entry in reversed(playbook[number].entries):
            if holds(entry.target, world) and can_travel(entry.target, world, node):
                found.append((misplacement(entry.target, world), Stage(number, entry)))
                if not found[-1][0]:
                    return _last_of_the_best(found)
    return _last_of_the_best(found) if found else Stage(NO_STAGE, None)


def _last_of_the_best(found: list[tuple[float, Stage]]) -> Stage:
    allowed = min([error for error, _ in found]) + _AS_WELL_PLACED
    return next(stage for error, stage in found if error <= allowed)
