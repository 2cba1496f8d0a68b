"""Examples to imitate: the solver's routes, and a teacher's corrections of an agent's own play."""

from collections.abc import Iterable
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rogue_env.env.rogue import Observation, RogueEnv, Snapshot
from rogue_env.level.source import Source
from rogue_env.level.units import ticks
from rogue_env.planning.stall import StallWatch
from rogue_env.players.improvising.improviser import Improviser
from rogue_env.players.improvising.tricks import Playbook
from rogue_env.players.neural.agent import Network
from rogue_env.sim.buttons import Buttons

from ..search.solve import solve
from .curriculum import PATIENCE, Curriculum
from .episodes import EpisodeStarter

_START_EVERY = 8  # steps along a route
_TURN_STEPS = 12  # for which the teacher or the agent keeps the controls
_LESSON_PATIENCE = ticks(8)
_BRIEF_SEARCH = 20_000  # steps, for the tricks of a generated level


class Examples(NamedTuple):
    observations: NDArray[Any]  # state is kept at half precision
    actions: NDArray[np.uint8]
    returns: NDArray[np.float32]

    @classmethod
    def join(cls, parts: "Iterable[Examples]") -> "Examples":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def compact(observation: NDArray[Any]) -> NDArray[Any]:
    return observation.astype(np.float16) if observation.ndim == 1 else observation


class Demonstrations:
    """Collects examples episode by episode."""

    def __init__(self, gamma: float) -> None:
        self._gamma = gamma
        self._observations: list[Observation] = []
        self._actions: list[Buttons] = []
        self._returns: list[float] = []
        self._episode_start = 0

    def __len__(self) -> int:
        return len(self._actions)

    def note(self, observation: Observation, action: Buttons, reward: float) -> None:
        self._observations.append(compact(observation))
        self._actions.append(action)
        self._returns.append(reward)

    def end_episode(self) -> None:
        for step in range(len(self) - 2, self._episode_start - 1, -1):
            self._returns[step] += self._gamma * self._returns[step + 1]
        self._episode_start = len(self)

    def follow(self, env: RogueEnv, actions: Iterable[Buttons]) -> list[Snapshot]:
        """Note a whole episode, and return states along it."""
        starts = []
        for step, action in enumerate(actions):
            if step % _START_EVERY == 0:
                starts.append(env.clone_state())
            observation = env.observe()
            self.note(observation, action, env.advance(action)[0])
        self.end_episode()
        return starts

    def examples(self) -> Examples:
        actions, returns = np.array(self._actions, np.uint8), np.array(self._returns, np.float32)
        return Examples(np.stack(self._observations), actions, returns)


class SearchResult(NamedTuple):
    seed: int
    actions: list[Buttons]  # none if the search failed
    steps_searched: int
    reason: str


def find_route(level: Source, seed: int, steps: int) -> SearchResult:
    # Not shortened: a route that cuts every corner is a poor thing to imitate.
    solution = solve(level, seed, steps, shortening=0)
    actions = solution.actions if solution.verdict == "solved" else []
    return SearchResult(seed, actions, solution.steps_searched, solution.reason)


def take_lesson(
    curriculum: Curriculum,
    playbook: Playbook,
    student: Network | None,
    share: float,
    steps: int,
    gamma: float,
    seed: int,
) -> Examples:
    """The student has the controls `share` of the time. Notes what the teacher would do."""
    env, random, dice = curriculum.make_env(), Random(seed), np.random.default_rng(seed)
    starter = EpisodeStarter(curriculum, env, random, _LESSON_PATIENCE)
    demonstrations = Demonstrations(gamma)
    while len(demonstrations) < steps:
        observation = starter.begin()
        if curriculum.level is None and not starter.is_a_retry:
            found = solve(env.world.level.source, env.episode_seed, _BRIEF_SEARCH, shortening=0)
            playbook = found.route.playbook
        teacher = Improviser(random.getrandbits(32), playbook, [])
        teacher.may_search = False  # the student holds it up all the time
        students_turn = over = False
        while not over and len(demonstrations) < steps:
            if len(demonstrations) % _TURN_STEPS == 0:
                students_turn = random.random() < share
            advice = teacher(env)
            action = student.sample(observation, dice) if student and students_turn else advice
            reward, terminated, truncated = starter.advance(action)
            demonstrations.note(observation, advice, reward)
            observation = env.observe()
            over = terminated or truncated or starter.has_stalled() or starter.has_got_past()
        demonstrations.end_episode()
    return demonstrations.examples()


def evaluate(
    curriculum: Curriculum, student: Network, seeds: range
) -> list[tuple[bool, float, int]]:
    """For each seed, from the real start: whether it won, its return, and its steps."""
    env, results = curriculum.make_env(), []
    for seed in seeds:
        observation = curriculum.begin(env, Random(seed), is_exam=True)
        dice, watch = np.random.default_rng(seed), StallWatch()
        total, steps, over = 0.0, 0, False
        while not over:
            reward, terminated, truncated = env.advance(student.sample(observation, dice))
            observation, total, steps = env.observe(), total + reward, steps + 1
            watch.look(env.guide)
            over = terminated or truncated or watch.has_stalled(env.world, PATIENCE)
        results.append((env.world.state.outcome == "won", total, steps))
    return results
