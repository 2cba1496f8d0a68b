import math

import pytest

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.load import load_level
from rogue_env.navigation.routes import Routes
from rogue_env.players.scripted.pilot import Pilot
from rogue_env.sim.cache import cache_of
from tests.arena import level_source


def distance(drawing, rest="", doors_open=0, risky=False):
    level = load_level(level_source(drawing, rest))
    graph = cache_of(level).graph(doors_open, risky)
    goal = graph.below(*level.exits[0].centre)
    return Routes(graph, {goal: 0.0}).distance(graph.below(*level.start))


def gap(width):
    return f"P...{'.' * width}...X\n####{'.' * width}####"


def wall(height):
    rows = [".......X"] + ["....####"] * (height - 1) + ["P...####", "########"]
    return "\n".join(rows)


def test_a_walk_costs_its_length():
    assert distance("P......X\n########") == 7


@pytest.mark.parametrize("length", [2, 4, 6, 11, 20])
def test_gaps_follow_the_jump_length(length):
    tuning = f"[tuning]\njump_length = {length}"
    assert distance(gap(length), tuning) < math.inf
    assert distance(gap(length + 2), tuning, risky=True) == math.inf


@pytest.mark.parametrize(("height", "highest"), [(1, 1), (3, 3), (4.5, 4), (10, 10)])
def test_walls_follow_the_jump_height(height, highest):
    tuning = f"[tuning]\njump_height = {height}"
    assert distance(wall(highest), tuning) < math.inf
    assert distance(wall(highest + 1), tuning, risky=True) == math.inf


@pytest.mark.parametrize(
    ("drawing", "skill"),
    [
        (gap(9), "dash"),
        (wall(5), "wall_run"),
        ("#######\n...|...\nP..|..X\n#######", "dash"),
        ("#######\nP..|..X\n#######", "dash"),
    ],
)
def test_a_skill_adds_its_edges(drawing, skill):
    assert distance(drawing) == math.inf
    assert distance(drawing, f'skills = ["{skill}"]') < math.inf


def test_a_door_switches_edges():
    drawing, door = "#######\nP..A..X\n#######", '[[door]]\nat = "A"'
    assert distance(drawing, door) == math.inf
    assert distance(drawing, door, doors_open=1) == 6


def test_a_low_roof_shortens_a_jump():
    assert distance("#" * 13 + "\n" + "." * 13 + "\n" + gap(5)) == math.inf
    assert distance(gap(5)) < math.inf


def test_spikes_are_jumped_rather_than_walked():
    assert distance("P..^^..X\n########") < 20 < distance("########\nP..^^..X\n########")


def test_a_moving_platform_is_a_way_across():
    drawing = "P.....................X\n##11...............2.##"
    assert distance(drawing, '[[platform]]\nat = "1"\npath = "2"') < math.inf


def guided(drawing, rest):
    env = RogueEnv(level_source(drawing, rest))
    env.reset(seed=0)
    return env


TWO_DOORS = """
    ####################
    #+.B.2..P....1..A.X#
    ####################
"""
WIRING = (
    '[[door]]\nat = "A"\n[[door]]\nat = "B"\n'
    '[[switch]]\nat = "1"\nopens = "A"\n[[switch]]\nat = "2"\nopens = "B"'
)


def test_the_guide_ignores_a_nearer_switch_that_the_exit_does_not_need():
    plan = guided(TWO_DOORS, WIRING).guide.plan
    assert (plan.goal.kind, plan.x) == ("switch", 13.5)


def test_the_guide_leaves_what_lies_past_a_drop_for_last():
    drawing = """
        M..e...........P...
        #################..
        #################..
        #################..
        #################..
        ###############Me.X
        ###################
    """
    assert guided(drawing, 'exit = "clear"').guide.plan.x < 5


def test_with_one_round_the_guide_goes_round_to_the_side_with_a_backstop():
    env = guided("M.P....e......e.....X.#\n#######################", 'magazine = 1\nexit = "clear"')
    plan = env.guide.plan
    spot = plan.spots[plan.routes.end(env.guide.node)]
    assert (spot.facing, spot.comes_back) == (-1, True)


def test_with_an_empty_gun_the_guide_points_at_the_round():
    drawing = (
        "MMMMMMMMMMMMMMMMMMMM\n....................\n.P.................X\n####################"
    )
    env = guided(drawing, "magazine = 1\n[tuning]\nrecall_range = 0")
    env.advance((0, 1, 0, 1, 0))
    for _ in range(45):
        env.advance((0, 0, 0, 0, 0))
    assert env.guide.heading().goal.kind == "round"
    pilot = Pilot(0)
    while not any(env.advance(pilot(env))[1:]):
        pass
    assert (env.world.state.outcome, env.world.state.ammo) == ("won", 1)
