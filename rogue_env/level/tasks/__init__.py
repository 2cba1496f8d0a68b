"""The benchmark's tasks. `docs/tasks.md` is the manual.

Published scores depend on every level here, so none may change: a test pins them by digest.
"""

import zlib
from collections.abc import Callable
from random import Random

from rogue_env.choices import choose

from ..assemble import assemble
from ..generate.seeds import checked_seed, split_of
from ..model import Level
from ..rules import Rules, rules_of
from ..schema import LevelFile
from ..source import Source
from . import crates, moving, shooting
from .sketch import Sketch

# In the order of the PPO baseline's test results.
_TASKS: dict[str, Callable[[Sketch], None]] = {
    draw.__name__: draw
    for draw in (
        shooting.catch,
        moving.climb,
        moving.detour,
        shooting.target,
        moving.gap,
        shooting.recall,
        moving.vault,
        moving.dash,
        shooting.warden,
        shooting.bank_shot,
        shooting.lock_in,
        shooting.backstop,
        moving.ferry,
        moving.lasers,
        crates.crate_step,
        crates.crate_puzzle,
    )
}
_RULES: dict[str, Rules] = {}  # all the levels of a task have the same


def tasks() -> list[str]:
    """The names of the benchmark's tasks, easiest first."""
    return list(_TASKS)


def task_level(task: str, level_seed: int) -> Source:
    return _draw(task, level_seed)[0]


def build_task(task: str, level_seed: int) -> Level:
    """As `build_level` would make it of `task_level`, but sooner."""
    source, file = _draw(task, level_seed)
    if task not in _RULES:
        _RULES[task] = rules_of(file, {})
    return assemble(source, file, _RULES[task])


def _draw(task: str, level_seed: int) -> tuple[Source, LevelFile]:
    """A layout's own digest puts it in one split, so no test layout is ever met in training."""
    task, level_seed = choose(task, _TASKS, "task"), checked_seed(level_seed)
    random = Random(f"{task} {level_seed}")
    while True:
        sketch = Sketch(random)
        _TASKS[task](sketch)
        if split_of(zlib.crc32(sketch.layout().encode())) == split_of(level_seed):
            text, file = sketch.file(task.replace("_", " ").title())
            return Source(f"{task}_{level_seed}", text), file
