import os
import subprocess
import sys
from itertools import pairwise

import numpy as np
import pytest

from rogue_env.env.rogue import RogueEnv
from rogue_env.level import tiles
from rogue_env.level.generate import generate_level, split_of
from rogue_env.level.generate.rooms import rooms_of
from rogue_env.level.load import load_level
from rogue_env.planning.goals import Goal
from rogue_env.planning.next_goal import chooser_of, situation
from rogue_env.planning.planner import planner_of
from rogue_env.sim.world import World
from train.playtest.audit import level_faults
from train.search.solve import solve


def level_of(seed, difficulty):
    return load_level(generate_level(seed, difficulty))


def rooms_in(seed, difficulty=0.5):
    comment = generate_level(seed, difficulty).text.split("\n")[0]
    return comment.split(": ")[1].rstrip(".").split(", ")


def names_of(split):
    return [room.name for rooms in rooms_of(split).values() for room in rooms]


@pytest.mark.parametrize(("seed", "difficulty"), [(0, 0), (5, 0.3), (9, 0.6), (19, 1), (21, 1)])
def test_search_wins(seed, difficulty):
    assert solve(generate_level(seed, difficulty), steps=50_000, shortening=0).verdict == "solved"


def test_levels_keep_their_promises():
    for seed in range(1000, 1030):
        assert not list(level_faults(level_of(seed, seed % 7 / 6))), seed


def test_the_splits_share_no_room_and_each_uses_all_its_own():
    used = {"train": set(), "test": set()}
    for seed in range(800):
        used[split_of(seed)].update(rooms_in(seed))
    assert sorted(used["train"]) == sorted(names_of("train"))
    assert sorted(used["test"]) == sorted(names_of("test"))
    assert not used["train"] & used["test"]
    assert len(used["train"]) >= 30 and len(used["test"]) >= 10
    assert rooms_of("train").keys() == rooms_of("test").keys()
    assert [seed for seed in range(30) if split_of(seed) == "test"] == [9, 19, 29]


def test_levels_differ_and_stay_compact():
    levels = [level_of(seed, 0.5) for seed in range(60)]
    assert len({tuple(rooms_in(seed)) for seed in range(60)}) == 60
    assert {level.exit_rule for level in levels} == {"open", "clear", "switches"}
    assert len({level.theme for level in levels}) == 5
    assert len({level.skills for level in levels}) > 10
    assert all(60 <= level.width <= 130 and level.height >= 16 for level in levels)
    assert all(level.spawns for level in levels if level.exit_rule == "clear")
    assert all(len(level.switches) > 1 for level in levels if level.exit_rule == "switches")
    ways = [np.sign(np.subtract(level.exits[0].centre, level.start)) for level in levels]
    assert {(1, 1), (1, -1), (-1, 1), (-1, -1)} <= set(map(tuple, ways))


def test_the_dial_adds_dangers_and_takes_reserves_in_the_same_rooms():
    def totals(difficulty):
        levels = [level_of(seed, difficulty) for seed in range(25)]
        return [
            sum(len(level.spawns) for level in levels),
            sum(len(level.saws) + len(level.lasers) for level in levels),
            sum(row.count(tiles.EMPTY) for level in levels for row in level.tiles[-1:]),
            -sum(level.magazine for level in levels),
            -sum(level.tuning.max_health for level in levels),
            -sum(len(level.items) for level in levels),
        ]

    for easier, harder in pairwise(map(totals, (0, 0.33, 0.66, 1))):
        assert all(a < b for a, b in zip(easier, harder, strict=True))
    assert all(rooms_in(seed, 0) == rooms_in(seed, 1) for seed in range(25))


def test_nothing_hurts_a_player_who_stays_at_the_start():
    for seed in range(20):
        env = RogueEnv(generate_level(seed, 1), hard=True, time_limit=15)
        health = env.reset(seed=seed)[1]["health"]
        while not any(env.advance((0, 0, 0, 0, 0))[1:]):
            pass
        assert env.world.state.player.health == health, seed


def test_guidance_picks_the_nearest_enemy_though_it_does_not_plan_for_all():
    levels = (level_of(seed, 1) for seed in range(30))
    for level in [level for level in levels if level.exit_rule == "clear"][:3]:
        world = World(level, seed=0, magazine=99)
        doors, planner = world.cache.all_doors, planner_of(world.cache)
        now, graph = situation(world)._replace(doors_open=doors), world.cache.graph(doors, False)
        plans = [planner.plan(Goal("enemy", index), doors, None) for index in now.enemies]
        for node in sorted(graph.reachable([graph.below(*level.start)]))[::5]:
            nearest = min(plans, key=lambda plan: plan.routes.distance(node))
            assert chooser_of(world.cache)(now, node) == nearest.goal


def test_an_enemy_thought_to_be_in_a_wall_cannot_be_shot():
    level = level_of(29, 0.592)
    world = World(level, seed=0)
    planner = planner_of(world.cache)
    spots = [(level.width - 2.5, row + 0.5) for row in range(level.height)]
    walled = [spot for spot in spots if world.terrain.is_solid(*spot)]
    assert walled
    assert not any(planner.plan(Goal("enemy"), 0, spot).spots for spot in walled)


def test_another_process_makes_the_same_levels():
    code = (
        "from rogue_env.level.generate import generate_level\n"
        "print(ascii([generate_level(seed, seed / 40).text for seed in range(40)]))"
    )
    here = ascii([generate_level(seed, seed / 40).text for seed in range(40)])
    environment = os.environ | {"PYTHONHASHSEED": "12345"}
    there = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert there.strip() == here


def test_the_type_of_a_number_makes_no_difference():
    assert generate_level(np.int64(7), np.float32(1)) == generate_level(7, 1)


@pytest.mark.parametrize(
    ("seed", "difficulty", "cause"),
    [
        (-1, 0.5, "level seed"),
        (2**32, 0.5, "level seed"),
        (1.5, 0.5, "level seed"),
        (1, 1.01, "difficulty"),
        (1, float("nan"), "difficulty"),
        (1, "hard", "difficulty"),
    ],
)
def test_bad_arguments_are_named(seed, difficulty, cause):
    with pytest.raises(ValueError, match=cause):
        generate_level(seed, difficulty)
