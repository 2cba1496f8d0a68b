import copy
import datetime
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from stable_baselines3.common.env_checker import check_env as check_env_for_sb3

from rogue_env import Recorder, Replay
from rogue_env.env import descent, layout
from rogue_env.level.descent import FLOORS, Run, floor_source, offer, seed_of_the_day, with_mod
from rogue_env.level.load import load_level
from rogue_env.level.model import foes
from rogue_env.level.mods import shipped_mods
from rogue_env.players.scripted.pilot import Pilot
from tests.app.strolls import stroll
from tests.arena import action
from tests.env.episodes import random_actions, trace

pytestmark = pytest.mark.filterwarnings("error")


def make(**arguments):
    return gymnasium.make("rogue_env:RogueDescent-v0", **arguments)


@pytest.fixture
def short_floors(monkeypatch):
    monkeypatch.setattr(descent, "floor_source", stroll)


def to_the_offer(env, buttons="right"):
    """The last step's results."""
    for _ in range(200):
        *_, terminated, truncated, info = result = env.step(action(buttons))
        if info["offer"] or terminated or truncated:
            return result
    raise AssertionError(info)


@pytest.mark.parametrize("obs_type", ["state", "pixels"])
def test_both_checkers_pass_and_the_spaces_are_those_of_one_level(obs_type):
    env, fixed = make(obs_type=obs_type), gymnasium.make("rogue_env:Rogue-v0", obs_type=obs_type)
    check_env(env.unwrapped)
    check_env_for_sb3(env)
    assert env.observation_space == fixed.observation_space
    assert env.action_space == fixed.action_space


@pytest.mark.parametrize("seed", [0, 9, seed_of_the_day(datetime.date(2026, 12, 31))])
def test_floors_are_outnumbered_and_only_the_last_has_pulse(seed):
    levels = [load_level(floor_source(Run(seed, floor))) for floor in range(1, FLOORS + 1)]
    assert [level.arena is not None for level in levels] == [False] * 9 + [True]
    for level in levels:
        assert len(foes(level.spawns, level.tuning)) > level.magazine + 2
        assert level.tuning.alarm_interval and "checkpoint" not in {i.kind for i in level.items}


def test_a_floors_map_is_the_same_whatever_has_happened_before():
    maps = {floor_source(Run(3, 3, *past)).text.split("'''")[1] for past in [(), (1, ("drum",))]}
    assert len(maps) == 1


def test_an_offer_has_three_new_mods_and_never_a_second_alternate_fire():
    seen = set()
    for seed in range(40):
        run = Run(seed)
        for floor in range(2, FLOORS + 1):
            offered = offer(run := Run(seed, floor, 8, run.mods))
            assert len(set(offered) - set(run.mods)) == 3
            run = with_mod(run, offered[0])
            assert offer(run) == ()
        assert len({"guided", "focus", "bellows"} & set(run.mods)) <= 1
        seen |= set(run.mods)
    assert seen == set(shipped_mods())


@pytest.mark.usefixtures("short_floors")
class TestOnShortFloors:
    @pytest.mark.parametrize(("buttons", "place"), [("left", 0), ("jump", 1), ("right", 2)])
    def test_the_next_move_takes_a_mod_and_health_carries_over(self, buttons, place):
        env = make()
        env.reset(seed=0, options={"level_seed": 5})
        observation, _, terminated, _, info = to_the_offer(env)
        assert (terminated, info["is_success"], info["floor"]) == (False, False, 2)
        offered = info["offer"].split(",")
        shown = observation[layout.SLICES["enemies"]].nonzero()[0]
        assert [list(shipped_mods())[index % 30] for index in shown] == offered
        after = env.step(action(buttons))[4]
        assert (after["mods"], after["offer"], after["floor"]) == (offered[place], "", 2)
        gained = max(0, env.unwrapped.world.tuning.max_health - 8)
        assert after["health"] == min(5 + gained, env.unwrapped.world.tuning.max_health)

    def test_an_offer_can_be_read_from_the_pixels(self):
        env, strips = make(obs_type="pixels"), set()
        for seed in range(4):
            env.reset(seed=0, options={"level_seed": seed})
            strips.add(to_the_offer(env)[0][:16].tobytes())
        assert len(strips) == 4

    def test_only_the_last_exit_wins_and_the_rewards_add_up(self):
        env, total, terminated = make(invulnerable=True), 0.0, False
        env.reset(seed=0)
        while not terminated:
            _, reward, terminated, truncated, info = env.step(action("right"))
            total += reward
            assert not truncated and info["is_success"] == terminated
        assert (info["floor"], len(info["mods"].split(","))) == (FLOORS, FLOORS - 1)
        assert total == pytest.approx(sum(env.unwrapped.reward_terms().values()))

    def test_death_ends_the_run(self):
        env = make()
        env.reset(seed=0)
        to_the_offer(env)
        _, _, terminated, _, info = to_the_offer(env, "left")
        assert (terminated, info["is_success"], info["floor"]) == (True, False, 2)
        assert env.reset(seed=0)[1]["floor"] == 1

    def test_the_time_limit_is_for_the_whole_run(self):
        env = make(time_limit=2, invulnerable=True)
        env.reset(seed=0)
        while not any((result := env.step(action("right")))[2:4]):
            pass
        assert result[3] and 1 < result[4]["floor"] < 6

    @pytest.mark.parametrize("steps", range(8, 14))
    def test_a_state_plays_on_exactly_in_another_environment(self, steps):
        env, other = make(), make()
        env.reset(seed=1), other.reset(seed=2)
        trace(env, [action("right")] * steps)
        state, actions = pickle.dumps(env.unwrapped.clone_state()), [action("right fire")] * 40
        twin = copy.deepcopy(env)
        assert np.array_equal(
            other.unwrapped.restore_state(pickle.loads(state)), env.unwrapped.observe()
        )
        assert trace(other, actions) == trace(env, actions) == trace(twin, actions)
        assert env.unwrapped.run.floor > 3


def test_a_real_floor_is_recorded_whole_and_needs_no_generator(tmp_path, monkeypatch):
    env, pilot = Recorder(make(invulnerable=True)), Pilot(0)
    env.reset(seed=0, options={"level_seed": 1})
    for _ in range(4000):
        if env.step(pilot(env.unwrapped))[4]["offer"]:
            break
    trace(env, random_actions(60))
    env.replay().save(tmp_path / "run.replay")
    monkeypatch.setattr(descent, "floor_source", stroll)
    replay = Replay.load(tmp_path / "run.replay")
    assert [floor.number for floor in replay.floors] == [1, 2]
    assert replay.first_difference() is None


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"level_seed": -1}, "seed"),
        ({"run": {"seed": 1, "floor": 11}}, "floor"),
        ({"run": {"seed": 1, "mods": ["magnit"]}}, "magnet"),
        ({"run": Run(1), "level_seed": 2}, "its own seed"),
        ({"at": (1, 1)}, "at"),
    ],
)
def test_a_bad_option_is_named(options, words):
    with pytest.raises(ValueError, match=words):
        make().reset(options=options)
