"""The players that can be watched or raced: trained agents, simulated people and stored wins."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rogue_env.choices import match_unless_path
from rogue_env.env.replay import SUFFIX, Replay, ReplayError
from rogue_env.env.rogue import RogueEnv
from rogue_env.files import user_path
from rogue_env.level.load import build_level, campaign, classic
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

SOLVER = "solver"
WINS_DIR = Path(__file__).with_name("wins")


class Billing(NamedTuple):
    title: str  # on screen
    about: str


# By their names on the command line.
BUILT_IN = {
    SPECIALIST: Billing("Specialist AI", "A neural network that was trained on this very level."),
    GENERALIST: Billing("All-round AI", "A neural network that has never seen this level."),
    "novice": Billing("Novice bot", "Reacts late, wastes rounds, and has to look for the way."),
    "regular": Billing("Regular bot", "Models the timing and habits of an average player."),
    "expert": Billing("Expert bot", "Quick, thrifty with its rounds, and seldom misses a jump."),
    SOLVER: Billing("Route finder", "Plays back a win that a search found, the same every time."),
}


@dataclass(frozen=True)
class Bot:
    name: str  # as it is shown
    make: Callable[[int], Policy]  # from a seed
    period: int  # ticks between its decisions
    seed: int | None = None  # of the only episode that it can play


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
        return Bot(BUILT_IN[name].title, partial(_simulated, PEOPLE[name], level), FRAME_SKIP)
    if name == SOLVER:
        if not (win := _stored_win(level)):
            raise PlayError(f"there is no stored win of {Path(level.file).stem}; try expert")
        return Bot(BUILT_IN[name].title, partial(_retracer, win), win.settings.frame_skip, win.seed)
    if name in (SPECIALIST, GENERALIST):
        if not (weights := shipped_weights(name, level)):
            others = f"try {GENERALIST} or expert" if name == SPECIALIST else "try expert"
            raise PlayError(f"there is no {name} agent for {Path(level.file).stem}; {others}")
        return Bot(BUILT_IN[name].title, partial(Agent, _load(weights)), STEP)
    network = _load(_fit(name))
    return Bot(user_path(name).resolve().name, partial(Agent, network), STEP)


def bots_for(level: Source) -> list[str]:
    """The built-in players that can be started on a level."""
    agents = [name for name in (SPECIALIST, GENERALIST) if shipped_weights(name, level)]
    return [*agents, *PEOPLE, *[SOLVER] * bool(_stored_win(level))]


def best_bot(level: Source) -> str:
    """A simulated person comes last: it has to work each puzzle out, which stalls the picture."""
    return next(name for name in (SPECIALIST, SOLVER, "expert") if name in bots_for(level))


def home_level(name: str) -> str:
    """Where a player is shown if no level is named: a fit's own, if that comes with the game."""
    if built_in := match_unless_path(name, BUILT_IN):
        return classic()[0] if built_in == GENERALIST else campaign()[1]
    own = _load(_fit(name)).info.level
    # A network that has met none of the campaign's puzzles stands a chance on the classic maps.
    return own if own in (*campaign(), *classic()) else classic()[1]


def _stored_win(level: Source) -> Replay | None:
    """None too if the level has been changed since."""
    try:
        win = Replay.load(WINS_DIR / f"{Path(level.file).stem}{SUFFIX}")
    except ReplayError:
        return None
    return win if win.level_text.splitlines() == level.text.splitlines() else None


def _retracer(win: Replay, _seed: int) -> Policy:
    steps = win.buttons()
    return lambda game: next(steps, RELEASED)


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
