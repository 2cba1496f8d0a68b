import gymnasium
import pytest

from rogue_env import Level, Recorder
from tests.env.episodes import make, random_actions, trace

CELL = Level.from_text("time_limit = 9999\nmap = '''\n#####\n#.P.#X\n######\n'''")


@pytest.mark.parametrize("sticky", [0, 0.25, 0.7, 1])
def test_it_is_the_chance_that_a_tick_repeats_the_last(sticky):
    env = make(CELL, sticky=sticky, frame_skip=1, guidance=False, reward="sparse").unwrapped
    env.reset(seed=0)
    player, repeats = env.world.state.player, 0
    for _ in range(8_000):
        last = player.held
        env.advance([0, 1 - last.aim, 0, 0, 0])
        repeats += player.held == last
    assert repeats / 8_000 == pytest.approx(sticky, abs=0.02)


def test_it_follows_the_seed():
    def path(seed):
        env = make(CELL, sticky=0.25)
        env.reset(seed=seed)
        return trace(env, random_actions(60))

    assert path(1) == path(1) != path(2)


def test_a_replay_holds_the_buttons_that_reached_the_game():
    env = Recorder(make("1_streets", sticky=0.5))
    env.reset(seed=0)
    trace(env, random_actions(100))
    assert env.replay().ticks > 100 and env.replay().first_difference() is None


def test_a_descent_is_recorded_with_the_mod_that_was_chosen():
    env = Recorder(gymnasium.make("RogueDescent-v0", sticky=0.9))
    offer = env.reset(seed=0, options={"run": {"seed": 5, "floor": 2}})[1]["offer"].split(",")
    assert env.step([2, 0, 0, 0, 0])[4]["mods"] == offer[2]
    again = env.replay().make_env()
    assert again.step(next(env.replay().buttons()))[4]["mods"] == offer[2]


@pytest.mark.parametrize("sticky", [-0.1, 1.1, float("nan"), "0.25", None])
def test_a_bad_chance_is_refused(sticky):
    with pytest.raises(ValueError, match="sticky must be a chance"):
        make(sticky=sticky)
