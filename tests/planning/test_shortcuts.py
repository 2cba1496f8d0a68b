"""What is skipped or shared to keep a level of many doors cheap changes no answer."""

from random import Random

import pytest

from rogue_env.level.load import load_level
from rogue_env.level.terrain import open_terrain
from rogue_env.navigation.reach import Reach
from rogue_env.planning.goals import Goal
from rogue_env.planning.planner import planner_of
from rogue_env.sim.cache import cache_of
from tests.arena import level_source

MARKERS = "123456", "αβγδεζ"


def cluttered(seed):
    """Six doors and their switches, among walls too high to jump, metal and deflectors."""
    random = Random(seed)
    rows = [random.choices(".M#=/|", (90, 3, 2, 2, 2, 1), k=70) for _ in range(9)]
    for col in range(random.randint(6, 12), 70, 11):
        for row in rows[random.randint(0, 4) :]:
            row[col] = random.choice("#M|")
    cells = random.sample([(col, row) for col in range(1, 70) for row in range(9)], 13)
    for char, (col, row) in zip("X" + "".join(MARKERS), cells, strict=True):
        rows[row][col] = char
    rows[-1][0] = "P"
    tables = "".join(
        f"[[door]]\nat = '{door}'\n[[switch]]\nat = '{switch}'\nopens = '{door}'\n"
        for switch, door in zip(*MARKERS, strict=True)
    )
    return load_level(level_source("\n".join([*map("".join, rows), "#" * 70]), tables))


def test_a_switch_that_is_ruled_out_unplanned_has_no_firing_spot_in_reach():
    answers = []
    for seed in range(12):
        cache = cache_of(cluttered(seed))
        planner, graph = planner_of(cache), cache.graph(0, False)
        for start in graph.nodes()[::9]:
            reach = Reach(graph, start)
            for switch in cache.level.switches:
                goal = Goal("target", switch.index, "rail")
                answers.append(planner.is_within(reach, goal, 0))
                assert answers[-1] == bool(planner.plan(goal, 0, None).spots.keys() & reach.nodes())
    assert answers.count(True) > 50 < answers.count(False)


@pytest.mark.parametrize("seed", range(3))
def test_a_terrain_does_not_depend_on_those_made_before_it(seed):
    level = cluttered(seed)
    for doors in Random(seed).sample(range(64), 30):
        assert cache_of(level).terrain(doors).rows == open_terrain(level).with_doors(doors).rows
