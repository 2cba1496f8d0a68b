import dataclasses

import numpy as np

from rogue_env.players.neural.agent import Network
from rogue_env.sim.buttons import RELEASED, RIGHT, press
from tests.arena import level_source
from tests.learning.test_fit import TINY, fit
from train.learning.curriculum import Curriculum
from train.learning.hints import Hints
from train.learning.training_envs import TrainingEnvs

ROAD = level_source("P" + "." * 100 + "X\n" + "#" * 102)


def hints_for(action, curriculum):
    hints = Hints(curriculum.make_env(), 0)
    envs = TrainingEnvs(curriculum, 1, 0, hints)
    envs.reset()
    for _ in range(100):
        envs.step(np.array([action]))
    return hints


def test_an_agent_that_stands_still_is_shown_the_way():
    hints = hints_for(RELEASED, Curriculum(ROAD, "state"))
    moves = hints.examples().actions[:, 0]
    assert 50 < len(moves) == hints.count_new() and set(moves) == {RIGHT}
    assert hints.count_new() == 0


def test_one_that_gets_on_or_has_no_guidance_is_left_alone():
    assert not hints_for(press(RIGHT), Curriculum(ROAD, "state")).count_new()
    assert not hints_for(RELEASED, Curriculum(ROAD, "state", unguided=1.0)).count_new()


def test_hints_move_an_agent_that_never_tries_anything(tmp_path):
    fit(tmp_path, dataclasses.replace(TINY, routes=0, steps=0), ROAD)
    idler = Network.load(tmp_path)
    idler.layers[-1][1][0] = 16  # the logit of standing still
    idler.save(tmp_path / "idler.npz")
    config = dataclasses.replace(
        TINY, routes=0, steps=12_000, envs=8, epochs=1, learning_rate=0.01, hints=1.0
    )
    config = dataclasses.replace(config, start_from=str(tmp_path / "idler.npz"))
    assert fit(tmp_path / "helped", config, ROAD).best.clear_rate == 1
    assert fit(tmp_path / "alone", dataclasses.replace(config, hints=0), ROAD).best.clear_rate == 0
