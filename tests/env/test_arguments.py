import math

import numpy as np
import pytest

from rogue_env import LevelError
from rogue_env.env.rogue import RogueEnv
from tests.arena import lane, level_file, level_source
from tests.env.episodes import LEVELS, make, random_actions


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("level", [3, b"x"]),
        ("obs_type", ["rgb", None]),
        ("render_mode", ["ansi"]),
        ("frame_skip", [0, -1, 2.5, "4", None]),
        ("magazine", [-1, 100, 1.5, "6"]),
        ("time_limit", [0, -1, math.nan, "60"]),
        ("hard", ["no", None]),
        ("invulnerable", [2]),
        ("guidance", ["off"]),
        ("reward", ["dense", None, {"wins": 1}]),
        ("tuning", [{"jump_hight": 4}, {"jump_height": 11}, {"run_speed": "fast"}, 5]),
    ],
)
def test_a_bad_argument_is_refused_by_name(name, values):
    for value in values:
        with pytest.raises(ValueError, match=name):
            RogueEnv(**{name: value})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"stat": 1}, "unknown reset option 'stat'"),
        ({"state": None}, "clone_state"),
        ({"state": None, "at": (1, 0)}, "no other reset option"),
        ({"at": (9, 0)}, "outside the map"),
        ({"at": (1, 1)}, "inside a wall"),
        ({"at": (math.nan, 0)}, "two numbers"),
        ({"at": 3}, "two numbers"),
    ],
)
def test_a_bad_reset_option_is_refused(options, message):
    with pytest.raises(ValueError, match=message):
        lane("P...X").env.reset(options=options)


@pytest.mark.parametrize(
    "action", [[3, 0, 0, 0, 0], [-1, 0, 0, 0, 0], [0] * 4, 7, np.zeros((1, 5))]
)
def test_a_bad_action_is_refused_and_changes_nothing(action):
    game = lane("P...X")
    with pytest.raises(ValueError, match="not in MultiDiscrete"):
        game.env.step(action)
    assert game.state.tick == 0


def test_a_level_is_a_name_or_a_path(tmp_path):
    assert make().unwrapped.source == make("1_streets").unwrapped.source
    path = level_file(tmp_path, "..P.X\n#####")
    assert make(path).reset()[1]["x"] == make(str(path)).reset()[1]["x"] == 2.5
    with pytest.raises(LevelError, match="no such file"):
        make(tmp_path / "missing.toml")


def test_arguments_override_the_level():
    rest = "magazine = 2\ntime_limit = 1\n[tuning]\nmax_health = 7"
    own = lane("P...X", rest).wait(200)
    assert (own.info["ammo"], own.info["health"], own.info["tick"]) == (2, 7, 60)
    assert (own.terminated, own.truncated) == (False, True)
    tuning = {"max_health": np.int64(9)}
    other = lane("P...X", rest, magazine=np.int64(0), time_limit=2, tuning=tuning).wait(200)
    assert (other.info["ammo"], other.info["health"], other.info["tick"]) == (0, 9, 120)
    assert not lane("P...X", rest, time_limit=math.inf).wait(200).over


def test_hard_enemies_are_quicker():
    plain, hard = (lane("P............e.X", hard=hard).wait(60) for hard in (False, True))
    assert hard.enemy("thug").x < plain.enemy("thug").x - 0.3


def test_the_invulnerable_take_no_damage():
    assert lane("P.^^^^.X").hold("right", 40).info["health"] == 4
    assert lane("P.^^^^.X", invulnerable=True).hold("right", 40).info["health"] == 5


def test_an_episode_can_start_at_a_spot():
    assert make(level_source("P....X\n######")).reset(options={"at": (3, 0)})[1]["x"] == 3.5


def test_a_step_stops_on_the_tick_of_the_win():
    fine, coarse = (lane("P...X", frame_skip=skip).hold("right", 99) for skip in (1, 50))
    assert coarse.info == fine.info
    assert (coarse.terminated, coarse.truncated, coarse.info["is_success"]) == (True, False, True)


@pytest.mark.parametrize("level", LEVELS)
def test_info_holds_plain_scalars(level):
    kinds = dict.fromkeys(("health", "ammo", "rounds_out", "rounds_lost", "enemies_left"), int)
    kinds |= {"x": float, "y": float, "is_success": bool, "player_state": str}
    kinds |= {"tick": int, "score": int}
    env = make(level)
    infos = [env.reset(seed=0)[1], *(env.step(action)[4] for action in random_actions(100))]
    for info in infos:
        assert {key: type(value) for key, value in info.items()} == kinds
