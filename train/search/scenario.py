"""What is played: a level, from its own start or another. And one way through it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rogue_env import Recorder, Replay
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.source import Source
from rogue_env.level.track import Point
from rogue_env.planning.manoeuvre import STEP
from rogue_env.players.improvising.stepping import play
from rogue_env.players.improvising.tricks import Playbook
from rogue_env.sim.buttons import Buttons
from rogue_env.sim.state import State
from rogue_env.sim.world import World

SEARCH = "solver"  # the player of a replay that search made


class Scenario(NamedTuple):
    level: Source
    start: Point | None = None
    magazine: int | None = None

    @property
    def reset_options(self) -> dict[str, Point] | None:
        return {"at": self.start} if self.start else None

    def make_env(self, frame_skip: int = STEP, time_limit: float | None = None) -> RogueEnv:
        return RogueEnv(
            self.level, frame_skip=frame_skip, magazine=self.magazine, time_limit=time_limit
        )

    def begin(self, seed: int) -> World:
        env = RogueEnv(self.level, magazine=self.magazine, reward="sparse", guidance=False)
        env.reset(seed=seed, options=self.reset_options)
        return env.world

    def resume(self, state: State) -> World:
        """A world in a copy of `state`."""
        world = self.begin(0)
        world.adopt(state.copy())
        return world

    def record(
        self,
        seed: int,
        actions: Iterable[Buttons],
        player: str,
        frame_skip: int = STEP,
        time_limit: float | None = None,
    ) -> Replay:
        env = Recorder(self.make_env(frame_skip, time_limit), player)
        env.reset(seed=seed, options=self.reset_options)
        for action in actions:
            if any(env.step(action)[2:4]):
                break
        return env.replay()


class Route(NamedTuple):
    """A win, or a try at one. Its steps are `STEP` ticks long, whatever its actions are."""

    scenario: Scenario
    seed: int
    actions: list[Buttons]
    frame_skip: int = STEP  # a factor of `STEP`
    playbook: Playbook = []  # noqa: RUF012

    @classmethod
    def of_replay(cls, scenario: Scenario, replay: Replay) -> "Route":
        """Its buttons, under the scenario's rules and not its own."""
        if replay.retries:
            return cls(scenario, replay.seed, replay.without_retries(), 1)
        skip = math.gcd(replay.settings.frame_skip, STEP)
        repeats = min(replay.settings.frame_skip // skip, replay.ticks)
        actions = [buttons for buttons in replay.buttons() for _ in range(repeats)]
        return cls(scenario, replay.seed, actions, skip)

    @property
    def steps(self) -> int:
        return math.ceil(len(self.actions) * self.frame_skip / STEP)

    def along(self) -> Iterator[World]:
        """One world, before each step and after the last."""
        world, size = self.scenario.begin(self.seed), STEP // self.frame_skip
        yield world
        for first in range(0, len(self.actions), size):
            if world.state.outcome != "playing":
                break
            for buttons in self.actions[first : first + size]:
                play(world, buttons, None, self.frame_skip)
            yield world

    def end(self) -> World:
        *_, world = self.along()
        return world

    def branch(self, step: int, actions: Sequence[Buttons]) -> "Route":
        """This one as far as `step`, and then actions of a step each."""
        size = STEP // self.frame_skip
        tail = [buttons for buttons in actions for _ in range(size)]
        return self._replace(actions=self.actions[: step * size] + tail)

    def record(self, player: str) -> Replay:
        """Whole, even if it outlasts the level's time limit."""
        replay = self.scenario.record(self.seed, self.actions, player, self.frame_skip)
        if replay.outcome == "timed_out":
            return self.scenario.record(self.seed, self.actions, player, self.frame_skip, math.inf)
        return replay
