"""`RogueTask-v0`: the benchmark's tasks."""

from collections.abc import Collection
from typing import Any

from msgspec.structs import replace

from rogue_env.choices import choose
from rogue_env.level.generate import LEVEL_SEEDS, Split
from rogue_env.level.generate.seeds import PERIOD
from rogue_env.level.load import build_level
from rogue_env.level.model import Level
from rogue_env.level.tasks import build_task, task_level, tasks
from rogue_env.planning.guide import GuideState

from . import rewards
from .rogue import Snapshot
from .seeded import Order, SeededEnv
from .task_playthrough import Gains, TaskPlaythrough

ALL = "all"

_TASKS = sorted(tasks())  # as a level seed picks among them


class TaskSnapshot(Snapshot, frozen=True):
    task: str
    level_seed: int
    gains: Gains


class TaskEnv(SeededEnv):
    """One idea, on a new level of a screen or two, in 20 seconds.

    Action and observation: as in `Rogue-v0`, with no guidance.
    Reward: `"shaped"`, which is never negative; `"sparse"`; or a mapping of terms to weights.
    End: terminated at the exit, on death, or once the level cannot be won; truncated at 20 s.
    Reset options: `state`; and for one episode `task`, `level_seed` (of either split) or `level`.
    """

    reset_options = frozenset({"state", "level", "level_seed", "task"})
    reward_presets = rewards.TASK_PRESETS
    is_revised = True

    _playthrough: TaskPlaythrough

    def __init__(
        self,
        task: str = ALL,
        split: Split = "train",
        level_seeds: Collection[int] = LEVEL_SEEDS,
        order: Order = "random",
        **arguments: Any,
    ) -> None:
        if "level" in arguments:
            raise ValueError("RogueTask-v0 makes its own levels; for one level, use Rogue-v0")
        if arguments.pop("guidance", False):
            raise ValueError("RogueTask-v0 has no guidance; for that, play its level in Rogue-v0")
        self.task = task
        self._set_seeds(level_seeds, split, order)
        self._level_task, self._gains = "", Gains()
        first = task_level(_task_of(self._task, self._level_seeds[0]), self._level_seeds[0])
        super().__init__(first, guidance=False, **arguments)

    @property
    def task(self) -> str:
        return self._task

    @task.setter
    def task(self, value: str) -> None:
        self._task = _checked(value)

    @property
    def _is_retuned(self) -> bool:
        return self.source.tuning != "{}"

    def clone_state(self) -> TaskSnapshot:
        plain = super().clone_state()
        more = self._level_task, self._level_seed, self._playthrough.gains()
        return TaskSnapshot(plain.source, plain.state, plain.guide, *more)

    def rewind(self, snapshot: Snapshot) -> None:
        if not isinstance(snapshot, TaskSnapshot):
            raise ValueError("a state must come from clone_state() of RogueTask-v0")
        self._level_task, self._level_seed = snapshot.task, snapshot.level_seed
        self._gains = snapshot.gains
        super().rewind(snapshot)

    def _next_level(self, options: dict[str, Any]) -> Level:
        task = _checked(options["task"]) if "task" in options else self._task
        seed = self._next_seed(options)
        task = _task_of(task, seed)
        if self._is_retuned:
            level = build_level(replace(task_level(task, seed), tuning=self.source.tuning))
        else:
            level = build_task(task, seed)
        self._level_task, self._level_seed, self._gains = task, seed, Gains()
        return level

    def _given_level(self, options: dict[str, Any]) -> Level:
        level = super()._given_level(options)
        self._level_task, self._gains = "", Gains()
        return level

    def _make_playthrough(self, guide: GuideState | None) -> TaskPlaythrough:
        is_as_made = bool(self._level_task) and not self._is_retuned
        playthrough = TaskPlaythrough(
            self.world, self.seconds_allowed, self.reward_weights, guide, self._gains, is_as_made
        )
        playthrough.task, playthrough.level_seed = self._level_task, self._level_seed
        return playthrough


def _checked(task: object) -> str:
    return choose(task, [ALL, *tasks()], "task")


def _task_of(task: str, level_seed: int) -> str:
    """Among all the tasks, a level seed picks one."""
    return _TASKS[level_seed // PERIOD % len(_TASKS)] if task == ALL else task
