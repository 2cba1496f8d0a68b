"""A user's program, written from the manual of release 0.1.0. It writes to the current folder."""

import copy
import math
import pickle
from contextlib import contextmanager
from pathlib import Path

import gymnasium
import numpy as np
from matplotlib.figure import Figure
from rogue_train import api

from rogue_env import DiscreteActions, LevelError, Recorder, Replay, ReplayError, campaign
from rogue_env.env import layout
from rogue_env.players.sprinter import Sprinter
from rogue_env.sim import events
from rogue_env.view.renderer import Renderer

RIGHT, FIRE, LEAP = [2, 0, 0, 0, 0], [0, 0, 0, 1, 0], [2, 0, 1, 1, 0]
BACKSTOP = """
magazine = 2
exit = "clear"
map = '''
#..........................M
#.........===..............M
#P....e....^^....r....+..X.M
############################
'''
"""
ARGUMENTS = {
    "obs_type": "pixels",
    "frame_skip": 2,
    "render_mode": "rgb_array",
    "tuning": {"jump_height": 4},
    "magazine": 9,
    "time_limit": 0.1,
    "hard": True,
    "invulnerable": True,
    "reward": {"death": -1},
    "guidance": False,
}
OWN_ARGUMENTS = {
    "Rogue-v0": {"level": "2_foundry"},
    "RogueRandom-v0": {"difficulty": (0.1, 0.4), "level_seeds": range(500), "split": "test"},
    "RogueEndless-v0": {},
}


@contextmanager
def refused(error):
    try:
        yield
    except error:
        return
    raise AssertionError(f"no {error.__name__} was raised")


def same(one, other):
    return np.array_equal(one[0], other[0]) and one[1:] == other[1:]


def arguments():
    for name, own in OWN_ARGUMENTS.items():
        with gymnasium.make(f"rogue_env:{name}") as env:
            assert env.action_space == gymnasium.spaces.MultiDiscrete([3, 3, 2, 4, 4])
            assert env.observation_space == gymnasium.spaces.Box(-5, 5, (658,), np.float32)
        with gymnasium.make(name, **own, **ARGUMENTS) as env:
            assert env.observation_space == gymnasium.spaces.Box(0, 255, (72, 128, 3), np.uint8)
            observation, info = env.reset(seed=0)
            assert observation in env.observation_space and info["ammo"] == 9
            steps = [env.step(RIGHT)[1:4] for _ in range(3)]
            assert steps == [(0, False, False), (0, False, False), (0, False, True)]
            assert env.render().shape == (270, 480, 3)
        with refused(ValueError):
            gymnasium.make(name, frame_skip=0)
        with refused(LevelError):
            gymnasium.make(name, tuning={"no_such_rule": 1})
    with gymnasium.make(
        "Rogue-v0", render_mode="human", reward="sparse", time_limit=math.inf
    ) as env:
        env.reset(seed=0)
        env.step(env.action_space.sample())
        with refused(ValueError):
            env.step([3, 0, 0, 0, 0])
    assert issubclass(LevelError, ValueError)
    gymnasium.make("Rogue-v0", level=campaign()[0]).reset()


def reset_options():
    _, info = gymnasium.make("Rogue-v0", level="backstop.toml").reset(options={"at": (20, 2)})
    assert (int(info["x"]), int(info["y"])) == (20, 2)

    env = gymnasium.make("RogueRandom-v0", **OWN_ARGUMENTS["RogueRandom-v0"])
    _, info = env.reset(seed=0)
    assert info["level_seed"] in range(9, 500, 10) and 0.1 <= info["difficulty"] <= 0.4
    env.set_wrapper_attr("difficulty", 0.8)
    _, start = env.reset(options={"level_seed": 42})
    assert (start["level_seed"], start["difficulty"]) == (42, 0.8)
    _, info = env.reset(options={"level_seed": 42, "at": (start["x"] + 1, start["y"])})
    assert int(info["x"]) == int(start["x"]) + 1
    with refused(ValueError):
        env.reset(options={"no_such_option": 1})

    envs = gymnasium.make_vec("RogueRandom-v0", 2)
    envs.set_attr("difficulty", 0.5)
    assert list(envs.reset(seed=0)[1]["difficulty"]) == [0.5, 0.5]


def snapshots():
    for name in OWN_ARGUMENTS:
        env, other = gymnasium.make(name), gymnasium.make(name)
        env.reset(seed=0)
        for _ in range(10):
            observation, *_ = env.step(RIGHT)
        state = pickle.loads(pickle.dumps(env.unwrapped.clone_state()))
        twins = copy.deepcopy(env), pickle.loads(pickle.dumps(env))
        first = env.step(LEAP)
        assert np.array_equal(env.unwrapped.restore_state(state), observation)
        assert env.unwrapped.advance(LEAP) == first[1:4]
        other.reset(options={"state": state})
        assert all(same(twin.step(LEAP), first) for twin in (other, *twins))


def observations_and_events():
    env = gymnasium.make("Rogue-v0", level=Path("backstop.toml"))
    observation, _ = env.reset(seed=0)
    assert 4 * observation[layout.index_of("enemies", "dx", slot=0)] == 5
    terrain = observation[layout.SLICES["terrain"]].reshape(11, 17, 2)
    assert list(terrain[6, 8]) == [1, -0.25] and layout.VERSION == 1
    seen, earned = [], 0
    for _ in range(10):
        earned += env.step(FIRE)[1]
        seen += env.unwrapped.events
    assert all(isinstance(event, events.Event) for event in seen)
    assert sum(isinstance(event, events.Fired) for event in seen) == 1
    assert [event.kind for event in seen if isinstance(event, events.Killed)][:1] == ["thug"]
    assert math.isclose(sum(env.unwrapped.reward_terms().values()), earned)


def replays():
    env = Recorder(DiscreteActions(gymnasium.make("Rogue-v0")), player="holds right")
    assert env.action_space == gymnasium.spaces.Discrete(288)
    env.reset(seed=0)
    for _ in range(20):
        *_, info = env.step(np.ravel_multi_index(RIGHT, (3, 3, 2, 4, 4)))
    env.replay().save("run.replay")

    replay = Replay.load("run.replay")
    assert (replay.outcome, replay.ticks, replay.level) == ("unfinished", 80, "1_streets")
    assert replay.path[-1][0] > replay.path[0][0] and replay.first_difference() is None
    again = replay.make_env(render_mode="rgb_array")
    assert [again.step(action)[4] for action in replay.buttons()][-1] == info
    assert again.render().shape == (270, 480, 3)

    env.unwrapped.restore_state(env.unwrapped.clone_state())
    with refused(ReplayError):
        env.replay()
    with refused(ReplayError):
        Replay.load("backstop.toml")


def overclock():
    env = gymnasium.make("RogueEndless-v0", time_limit=15)
    env.reset(seed=0, options={"level_seed": 7})
    bot, over = Sprinter(), False
    while not over:
        _, _, terminated, truncated, info = env.step(bot(env.unwrapped))
        over = terminated or truncated
    assert truncated and info["level_seed"] == 7 and info["openings"] > 0 == info["crashes"]


def renderer():
    renderer = Renderer()
    renderer.options.shake = renderer.options.flash = False
    assert not renderer.options.full_aim_line and "jump" in renderer.options.key_names
    assert renderer.take_hit_stop() == 0
    assert all(map(callable, (renderer.hear, renderer.draw, renderer.linger)))


def playtester():
    roomy = api.variant("backstop.toml", "roomy", {"magazine = 2": "magazine = 5"})
    results = api.playtest(
        levels=[roomy],
        players=["regular", "expert"],
        episodes=2,
        against="backstop.toml",
        tuning={"recall_range": 8},
        quick=True,
        seed=1,
        workers=1,
        scheduler=None,
    )
    assert isinstance(results, api.Results) and results.report is not None
    assert list(results.levels["magazine"]) == [5, 2]
    assert list(results.levels["verdict"]) == ["solved", "solved"]
    rates = results.players.pivot(index="level", columns="player", values="clear_rate")
    assert rates.shape == (2, 2) and len(results.episodes) == 8 and len(results.changes)
    results.draw("roomy", axes := Figure().subplots())
    assert axes.has_data()
    results.save_html("report.html")
    assert "roomy" in Path("report.html").read_text("utf-8")

    sweep = api.balance(
        level="backstop.toml",
        players="expert",
        episodes=1,
        magazines=[0, 4],
        recall_ranges=[8],
        target=0.5,
        seed=1,
        workers=1,
        scheduler=None,
    )
    assert list(sweep["magazine"]) == [0, 4] and list(sweep["clear_rate"]) == [0, 1]
    assert list(sweep["recommended"]) == [False, True] and sweep.attrs["advice"]
    assert list(api.campaign()) == list(campaign()) and issubclass(api.UsageError, ValueError)
    with refused(api.UsageError):
        api.playtest("backstop.toml", episodes=0)


if __name__ == "__main__":
    Path("backstop.toml").write_text(BACKSTOP, "utf-8")
    arguments()
    reset_options()
    snapshots()
    observations_and_events()
    replays()
    overclock()
    renderer()
    playtester()
    print("finished")
