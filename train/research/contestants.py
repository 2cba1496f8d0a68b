"""Who can be named to play in an environment: a playtest's players, search, and two yardsticks."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from rogue_env.choices import match_unless_path
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.source import Source
from rogue_env.planning.manoeuvre import STEP
from rogue_env.players.first_timer.first_timer import FirstTimer
from rogue_env.players.first_timer.knowledge import Knowledge
from rogue_env.players.policy import Policy
from rogue_env.sim.buttons import COMBINATIONS, RELEASED, RIGHT, press

from ..playtest import custom
from ..playtest.effort import THOROUGH
from ..playtest.lineup import check_code
from ..playtest.roster import PlayerSpec, enter, spelt
from ..search.scenario import SEARCH, Route, Scenario
from ..search.solve import find_win
from ..support.errors import UsageError
from ..support.jobs import Workers

T = TypeVar("T")

RANDOM, HOLD_RIGHT = "random", "hold-right"

_OWN = SEARCH, RANDOM, HOLD_RIGHT


class Contestant(NamedTuple):
    """Plain data, which any worker can bring to life."""

    name: str
    spec: PlayerSpec | None = None

    @property
    def frame_skip(self) -> int:
        return self.spec.frame_skip if self.spec else STEP

    @property
    def replays(self) -> Path | None:
        """Its folder, if it is one of recordings and cannot play."""
        return self.spec.folder if self.spec and self.spec.kind == "recorded" else None

    def run(self, jobs: Iterable[Callable[[], T]], workers: Workers) -> Iterator[T]:
        """Jobs in which it plays."""
        if self.spec and self.spec.function:
            return workers.run_user_code(custom.title(self.spec.function), jobs)
        return workers.run(jobs)

    def begin(self, env: RogueEnv, seed: int) -> tuple[Policy, FirstTimer | None]:
        """For the episode that `env` has just begun; and a simulated person's mind."""
        level = env.world.level
        if self.spec is None:
            return self._own_policy(env, seed), None
        if self.spec.kind != "person":
            return self.spec.make_policy(seed), None
        playbook = _route(level.source, 0).playbook
        mind = FirstTimer(self.spec.character, seed, playbook, Knowledge(level))
        return mind.with_hands(), mind

    def _own_policy(self, env: RogueEnv, seed: int) -> Policy:
        if self.name == HOLD_RIGHT:
            return lambda _: press(RIGHT)
        if self.name == RANDOM:
            random = Random(seed)
            return lambda _: random.choice(COMBINATIONS)
        actions = iter(_route(env.world.level.source, env.episode_seed).actions)
        return lambda _: next(actions, RELEASED)


def contestants(names: Iterable[str], level: Source | None, workers: Workers) -> list[Contestant]:
    """With no `level`, for the tasks. It refuses a mistyped name, or code that does not load."""
    found: dict[str, Contestant] = {}
    for name in names:
        if own := match_unless_path(name, _OWN):
            found[own] = Contestant(own)
            continue
        if (spec := enter(spelt(name), level, _OWN)) is None:
            raise UsageError(f"{name} plays only the levels that it ships for; try ppo-general")
        check_code(spec, workers)
        found[spec.name] = Contestant(spec.name, spec)
    return list(found.values())


@lru_cache(maxsize=4)
def _route(level: Source, seed: int) -> Route:
    """As a playtest finds it. If there is no win, the way to the furthest point."""
    return find_win(Scenario(level), seed, THOROUGH.search, THOROUGH.thoroughness, 0).route
