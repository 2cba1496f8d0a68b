from pathlib import Path
from random import Random

import gymnasium
import pytest

from rogue_env import Replay
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.load import classic, load_level
from rogue_env.sim.buttons import LEFT, RIGHT, press
from tests.arena import level_source
from train.search.fragments import collect_fragments
from train.search.shorten import shorten
from train.search.solve import solve

TESTS = Path(__file__).parents[1]


def wins(level, seed, actions, frame_skip=4):
    env = gymnasium.make("rogue_env:Rogue-v0", level=level, frame_skip=frame_skip)
    env.reset(seed=seed)
    return [env.step(action)[4]["is_success"] for action in actions][-1]


@pytest.mark.parametrize("name", classic())
def test_the_stored_win_still_wins(name):
    replay = Replay.load(TESTS / "wins" / f"{name}.replay")
    assert replay.level_text == load_level(name).source.text
    assert replay.first_difference() is None
    assert wins(name, replay.seed, replay.buttons())
    assert name == classic()[0] or replay.ticks >= 30 * 60


@pytest.mark.parametrize("name", classic()[1:])
def test_no_level_after_the_tutorial_can_be_won_without_a_round(name):
    assert solve(load_level(name).source, magazine=0, steps=1).verdict == "impossible"


@pytest.mark.parametrize("path", sorted(TESTS.glob("levels/*.toml")), ids=lambda path: path.stem)
def test_varied_levels_are_solved(path):
    solution = solve(load_level(path).source, seed=3, steps=50_000, shortening=0)
    assert solution.verdict == "solved"
    assert wins(path, solution.seed, solution.actions)


BEYOND_THE_GRAPH = {
    "a crate as a step": (".........X\n" + "......####\n" * 3 + "P.c...####\n##########", ""),
    "a vault": (
        ".........X\n" + "......####\n" * 3 + "P...e.####\n##########",
        'skills = ["vault"]\nmagazine = 0',
    ),
    "a kick into spikes": (
        "P....e..^^..X\n#############",
        'skills = ["kick"]\nmagazine = 0\nexit = "clear"',
    ),
    "the last moment of coyote time": ("P..............X\n#####.......####", ""),
}


@pytest.mark.parametrize("case", BEYOND_THE_GRAPH)
def test_search_finds_what_the_guide_does_not_know(case):
    level = level_source(*BEYOND_THE_GRAPH[case])
    solution = solve(level, steps=150_000, shortening=0)
    assert solution.verdict == "solved"
    assert wins(level, solution.seed, solution.actions)


def test_shortening_shortens():
    level = level_source("P" + "." * 20 + "X\n" + "#" * 22)
    direct = solve(level, seed=1, shortening=0).route
    there_and_back = [press(RIGHT)] * 15 + [press(LEFT)] * 20
    long = direct._replace(actions=there_and_back + direct.actions + [press(RIGHT)] * 5)
    assert long.end().state.outcome == "won"
    short = shorten(long, Random(0), 5_000)
    assert len(short.actions) < len(long.actions)
    assert len(short.actions) <= len(direct.actions) + 2
    assert wins(level, 1, short.actions)


def test_solve_shortens_a_win_that_stops_for_a_fight():
    level = level_source("P.....e...M.....e...M....X\n" + "#" * 26)
    assert len(solve(level).actions) < len(solve(level, shortening=0).actions)


def test_the_same_seed_gives_the_same_route():
    level = level_source(*BEYOND_THE_GRAPH["a vault"])
    assert solve(level, seed=5, shortening=2_000) == solve(level, seed=5, shortening=2_000)


def test_a_search_that_runs_out_says_unknown_and_how_far_it_got():
    level = level_source("P" + "." * 60 + "X\n" + "#" * 62, "time_limit = 2")
    solution = solve(level, steps=3_000)
    assert solution.verdict == "unknown"
    assert "reach the exit" in solution.reason
    env = RogueEnv(level)
    env.reset(seed=0)
    assert [env.step(action)[4]["x"] for action in solution.actions][-1] > 12


def test_a_win_is_bent_to_a_fragment_that_takes_a_trick():
    level = level_source("A........\n" + "##.......\n" * 3 + "##...cP.X\n#########")
    win = solve(level, shortening=0)
    assert not win.route.end().state.taken
    collected = collect_fragments(win, 500_000)
    assert (collected.verdict, collected.route.end().state.taken) == ("solved", 1)
    assert wins(level, collected.seed, collected.actions)


def test_a_fragment_out_of_reach_is_named():
    win = solve(level_source("###....\n#A#....\n###P..X\n#######"), shortening=0)
    collected = collect_fragments(win, 20_000)
    assert collected.verdict == "unknown" and "fragment at (1.5, 1.5)" in collected.reason
