"""A run's rank, from its time, the rounds that it kept, and its style. And a trial's medals."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final, Literal, NamedTuple

from rogue_env.level.model import Par
from rogue_env.level.units import TICK_RATE

if TYPE_CHECKING:
    from .world import World

# Each with the least that it takes, best first.
RANKS: Final = {"S": 0.95, "A": 0.8, "B": 0.65, "C": 0.45, "D": 0.0}
TOP: Final = "S"
_TIME: Final = 0.4
_ROUNDS: Final = 0.3
_STYLE: Final = 0.3
_SLOWEST: Final = 3.0  # times par, at which time earns nothing
_ROUNDING: Final = 1e-9

Blemish = Literal["checkpoint", "bystander"]  # either rules out the top rank
Medal = Literal["time", "rounds"]


class Performance(NamedTuple):
    seconds: float
    rounds: int
    style: int
    blemishes: tuple[Blemish, ...] = ()


class Marks(NamedTuple):
    """Each from 0 to 1."""

    time: float
    rounds: float
    style: float


class Promotion(NamedTuple):
    """What the next rank takes. Any one of the three figures would do, with the others as they
    were; it is None if that alone is not enough."""

    rank: str
    seconds: float | None
    rounds: int | None
    style: int | None
    blemishes: tuple[Blemish, ...]  # that have to go as well


def performance(world: World, to_come: int = 0) -> Performance:
    """`to_come` rounds count as if they were back in the magazine."""
    state = world.state
    blemishes: list[Blemish] = ["checkpoint"] if state.retries else []
    if state.bystanders_shot:
        blemishes.append("bystander")
    kept = max(0, state.ammo + to_come - state.rounds_reclaimed)
    return Performance(state.clock / TICK_RATE, kept, state.meter.style, tuple(blemishes))


def marks(par: Par, run: Performance) -> Marks:
    time = (_SLOWEST - run.seconds / par.time) / (_SLOWEST - 1)
    return Marks(
        min(1.0, max(0.0, time)), _share(run.rounds, par.rounds), _share(run.style, par.style)
    )


def rank(par: Par, run: Performance) -> str:
    total = _total(marks(par, run)) + _ROUNDING
    earned = [name for name, least in RANKS.items() if total >= least]
    return earned[1] if earned[0] == TOP and run.blemishes else earned[0]


def promotion(par: Par, run: Performance) -> Promotion | None:
    """None at the top."""
    names, now = list(RANKS), marks(par, run)
    place = names.index(rank(par, run))
    if not place:
        return None
    name = names[place - 1]
    short = max(0.0, RANKS[name] - _total(now))
    time, rounds = now.time + short / _TIME, now.rounds + short / _ROUNDS
    style, most = now.style + short / _STYLE, 1 + _ROUNDING
    return Promotion(
        name,
        par.time * (_SLOWEST - time * (_SLOWEST - 1)) if time <= most and short else None,
        math.ceil(rounds * par.rounds - _ROUNDING) if rounds <= most and short else None,
        math.ceil(style * par.style - _ROUNDING) if style <= most and short else None,
        run.blemishes if name == TOP else (),
    )


def medals(par: Par, run: Performance) -> list[Medal]:
    """A run that shot a bystander gets none."""
    earned: list[Medal] = ["time"] if run.seconds <= par.time else []
    if run.rounds >= par.rounds:
        earned.append("rounds")
    return [] if "bystander" in run.blemishes else earned


def _share(amount: int, whole: int) -> float:
    return min(1.0, amount / whole) if whole else 1.0


def _total(earned: Marks) -> float:
    return _TIME * earned.time + _ROUNDS * earned.rounds + _STYLE * earned.style
