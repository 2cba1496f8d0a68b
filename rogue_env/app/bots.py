"""The players that can be watched or raced: trained agents and the simulated people."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rogue_env.choices import match_unless_path
from rogue_env.env.rogue import RogueEnv
from rogue_env.files import user_path
from rogue_env.level.load import build_level, campaign
from rogue_env.level.source import Source
from rogue_env.planning.manoeuvre import STEP
from rogue_env.players.first_timer.first_timer import FirstTimer
from rogue_env.players.first_timer.knowledge import Knowledge
from rogue_env.players.human.fingers import FRAME_SKIP
from rogue_env.players.human.people import PEOPLE, Person
from rogue_env.players.neural.agent import Agent, Network, WeightsError
from rogue_env.players.neural.shipped import GENERALIST, SPECIALIST, shipped_weights
from rogue_env.players.policy import Policy
from rogue_env.sim.buttons import RELEASED, Buttons

from .errors import PlayError

BUILT_IN = {
    SPECIALIST: "A neural network trained on this very level.",
    GENERALIST: "One network for every level, trained on generated ones.",
    **{name: f"A bot that models the timing and habits of the {name} player." for name in PEOPLE},
}


@dataclass(frozen=True)
class Bot:
    name: str
    make: Callable[[int], Policy]  # from a seed
    period: int  # ticks between its decisions


class Driver:
    """One bot through one attempt, asked on every tick."""

    def __init__(self, bot: Bot, seed: int) -> None:
        self._player, self._period, self._held = bot.make(seed), bot.period, RELEASED

    def action(self, game: RogueEnv) -> Buttons:
        if not game.world.state.tick % self._period:
            self._held = self._player(game)
        return self._held


def find_bot(name: str, level: Source) -> Bot:
    """Raises `PlayError` if there is no such player for this level."""
    name = match_unless_path(name, BUILT_IN) or name
    if name in PEOPLE:
        return Bot(name, partial(_simulated, PEOPLE[name], level), FRAME_SKIP)
    if name in (SPECIALIST, GENERALIST):
        if not (weights := shipped_weights(name, level)):
            others = f"try {GENERALIST} or expert" if name == SPECIALIST else "try expert"
            raise PlayError(f"there is no {name} agent for {Path(level.file).stem}; {others}")
        return Bot(name, partial(Agent, _load(weights)), STEP)
    network = _load(_fit(name))
    return Bot(user_path(name).resolve().name, partial(Agent, network), STEP)


def home_level(name: str) -> str:
    """Where a player is shown if no level is named: a fit's own, if that is in the campaign."""
    own = "" if match_unless_path(name, BUILT_IN) else _load(_fit(name)).info.level
    return own if own in campaign() else campaign()[1]


def _simulated(person: Person, level: Source, seed: int) -> Policy:
    return FirstTimer(person, seed, [], Knowledge(build_level(level))).with_hands()


def _fit(name: str) -> Path:
    if not (name and (path := user_path(name)).exists()):
        raise PlayError(
            f"unknown player {name!r}; use {', '.join(BUILT_IN)} or the folder of a fit"
        )
    return path


def _load(path: Path) -> Network:
    try:
        return Network.load(path)
    except WeightsError as error:
        raise PlayError(str(error)) from None
