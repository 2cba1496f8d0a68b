"""A Descent: ten generated floors, with a mod offered between each and the next."""

import datetime
from random import Random
from typing import Annotated, get_args

from msgspec import Meta, Struct
from msgspec.structs import replace

from .generate.dial import between
from .generate.floors import Brief, generate_floor
from .generate.picker import one_of
from .generate.seeds import LEVEL_SEEDS, PERIOD, checked_seed
from .mods import Mod, checked_mods, shipped_mods
from .schema import SkillName, Theme
from .source import Source
from .units import Several

FLOORS = 10
OFFERED = 3

_HEALTH = 6
_SKILLS: tuple[SkillName, ...] = "dash", "kick"
_DIAL = 0.1, 1.0  # of the first floor and the last
_ALARM_INTERVAL = 50.0

_Total = Annotated[int, Meta(ge=0, le=10**9)]


class Run(Struct, frozen=True, forbid_unknown_fields=True):
    """A Descent as it stands between two floors. With too few mods, one is to be chosen first."""

    seed: int
    floor: Annotated[int, Meta(ge=1, le=FLOORS)] = 1  # the one in play, or the next
    health: Several = _HEALTH
    mods: tuple[str, ...] = ()
    # Of the floors before.
    ticks: _Total = 0
    score: _Total = 0
    kills: _Total = 0

    def __post_init__(self) -> None:
        checked_seed(self.seed)
        if checked_mods(self.mods) != self.mods:
            raise ValueError(f"mods are given once each, in lower case, not as {self.mods}")
        if not (1 <= self.floor <= FLOORS and self.health > 0):
            raise ValueError(f"a run is on a floor from 1 to {FLOORS}, with some health")


def first_run(seed: int) -> Run:
    return Run(checked_seed(seed))


def seed_of_the_day(day: datetime.date) -> int:
    """Its date, as in 20261231."""
    return int(f"{day:%Y%m%d}")


def offer(run: Run) -> tuple[str, ...]:
    """The mods to choose from before its floor, if a choice is due."""
    if len(run.mods) >= run.floor - 1:
        return ()
    mods, random = shipped_mods(), _random(run, 1)
    has_alt_fire = any(_gives_an_alt_fire(mods[name]) for name in run.mods)
    # All are shuffled, so that what one player has taken changes little of what another is shown.
    shuffled = sorted(mods, key=lambda _: random.random())
    fresh = [name for name in shuffled if name not in run.mods]
    return tuple(n for n in fresh if not (has_alt_fire and _gives_an_alt_fire(mods[n])))[:OFFERED]


def with_mod(run: Run, name: str) -> Run:
    return replace(run, mods=(*run.mods, name))


def floor_source(run: Run) -> Source:
    """Its map depends only on the run's seed and the floor's number."""
    depth, themes = run.floor - 1, get_args(Theme)
    brief = Brief(
        name=f"Floor {run.floor}",
        difficulty=round(between(_DIAL, depth / (FLOORS - 1)), 2),
        theme=themes[depth * len(themes) // FLOORS],
        skills=_SKILLS,
        health=_HEALTH,
        has_pulse=run.floor == FLOORS,
        alarm_interval=_ALARM_INTERVAL,
    )
    # With the run's last digit, so as to be in its split.
    seeds = LEVEL_SEEDS[run.seed % PERIOD :: PERIOD]
    source = generate_floor(one_of(seeds, _random(run, 0)), brief, run.mods)
    return replace(source, file=f"descent_{run.seed}_floor_{run.floor}.toml")


def _random(run: Run, stream: int) -> Random:
    return Random((run.seed * FLOORS + run.floor - 1) * 2 + stream)


def _gives_an_alt_fire(mod: Mod) -> bool:
    """The pistol has room for only one."""
    return "alt_fire" in mod.set.get("barrels", {}).get("pistol", {})
