"""The levels of random rooms that the generalist trains on."""

import tomllib
from random import Random

from rogue_env.env.rogue import RogueEnv
from rogue_env.players.scripted.pilot import Pilot
from train.learning.curriculum import Curriculum
from train.learning.drills import drill


def first_shot(level):
    """The aim that the guide asks for, and whether in mid-jump."""
    env = RogueEnv(level)
    env.reset(seed=0)
    plan = env.guide.plan
    spot = plan.spots.get(plan.routes.end(env.guide.node))
    return spot and (spot.aim, spot.rise > 0)


def is_won_by_the_pilot(level):
    env, pilot = RogueEnv(level, time_limit=30), Pilot(0)
    env.reset(seed=0)
    while not any(env.advance(pilot(env))[1:]):
        pass
    return env.world.state.outcome == "won"


def test_a_seed_gives_one_drill_and_no_two_seeds_the_same():
    maps = [tomllib.loads(drill(seed, 0.5).text)["map"] for seed in (0, *range(20))]
    assert maps[0] == maps[1] and len(set(maps)) == 20


def test_drills_ask_for_every_aim_and_for_shots_in_mid_jump():
    shots = {first_shot(drill(seed, 0.5)) for seed in range(40)}
    assert shots >= {None, (-1, False), (0, False), (1, False)}
    assert any(shot[1] for shot in shots if shot)


def test_most_drills_can_be_won():
    assert sum(is_won_by_the_pilot(drill(seed, 0.3)) for seed in range(20)) >= 16


def test_a_mix_can_draw_drills():
    curriculum = Curriculum(None, "revised", mix={"drills": 1.0})
    env = curriculum.make_env()
    curriculum.begin(env, Random(0))
    assert env.level.file.startswith("drill_")
