import dataclasses
import hashlib
import json
from pathlib import Path

import pytest

from rogue_env import tasks
from rogue_env.level.load import build_level, parse_level
from rogue_env.level.tasks import build_task, task_level
from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS
from rogue_env.planning.proofs import why_unwinnable
from rogue_env.sim.world import World
from train.search.solve import solve_simply

DIGESTS = json.loads(Path(__file__).with_name("digests.json").read_text())
TEST_SEEDS = range(9, 1000, 10)
TRAINING_SEEDS = [seed for seed in (*range(300), 2**32 - 1) if seed % 10 != 9]
each_task = pytest.mark.parametrize("task", tasks())


def digest(task, seeds):
    texts = "".join(task_level(task, seed).text for seed in seeds)
    return hashlib.sha256(texts.encode()).hexdigest()[:16]


def layout(task, seed):
    """Whichever way round it is, and however deep its ground."""
    rows = parse_level(task_level(task, seed).text).map.split()[:13]
    mirrored = [row[::-1].translate(str.maketrans("JL", "LJ")) for row in rows]
    return min(tuple(rows), tuple(mirrored))


def test_the_tasks_and_their_order_never_change():
    assert tasks() == list(DIGESTS)


@each_task
def test_no_level_ever_changes(task):
    assert {"test": digest(task, TEST_SEEDS), "train": digest(task, TRAINING_SEEDS)} == DIGESTS[
        task
    ]


@each_task
def test_the_test_levels_all_differ_and_training_meets_none_of_their_layouts(task):
    assert len({task_level(task, seed).text for seed in TEST_SEEDS}) == 100
    seen = {layout(task, seed) for seed in TRAINING_SEEDS}
    assert not seen & {layout(task, seed) for seed in TEST_SEEDS}


@each_task
def test_a_level_is_short_and_small_and_comes_both_ways_round(task):
    levels = [build_task(task, seed) for seed in range(40)]
    assert {level.facing for level in levels} == {-1, 1}
    for level in levels:
        assert level.time_limit == 20 and not level.warnings
        assert level.width <= 2 * SCREEN_COLS and level.height <= SCREEN_ROWS
    assert not any(why_unwinnable(World(level, 0)) for level in levels[:5])


def plain(value):
    if dataclasses.is_dataclass(value):
        return [plain(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if type(value) is tuple:
        return list(map(plain, value))
    return [value.at(tick) for tick in (0, 77)] if hasattr(value, "bounds") else value


@each_task
def test_the_quick_way_builds_what_the_text_does(task):
    for seed in range(12):
        assert plain(build_task(task, seed)) == plain(build_level(task_level(task, seed)))


def test_every_bank_shot_is_within_reach():
    for seed in range(60):
        assert solve_simply(task_level("bank_shot", seed), steps=50_000).verdict == "solved"
