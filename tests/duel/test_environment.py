"""The duel through PettingZoo: its interface, snapshots and replays."""

import re
import subprocess
import sys
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from msgspec.structs import replace
from pettingzoo.test import parallel_api_test, parallel_seed_test

from rogue_env import Replay, ReplayError, duel
from rogue_env.app.playback import Playback
from rogue_env.env.checksum import checksum
from rogue_env.env.duel_observation import SECTIONS
from rogue_env.env.rogue import RogueEnv
from tests.plain import plain
from train.playtest.wins import check_solution
from train.report.rerun import rerun
from train.search.scenario import Scenario
from train.support.errors import UsageError

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "duel.md").read_text("utf-8")
IDLE = {"operative": [0, 0, 0, 0, 0], "pulse": [0, 0, 0]}


def at_random(env, seed, steps):
    """What each step returns."""
    bots = {side: duel.bot(side, "random", seed) for side in env.agents}
    return [
        env.step({side: bot(env) for side, bot in bots.items()}) for _ in range(steps) if env.agents
    ]


@pytest.fixture(scope="module")
def recorded():
    """A whole duel, and what its steps returned."""
    env = duel.parallel_env(record=True, frame_skip=3, guidance=False, tuning={"max_health": 2})
    env.reset(seed=3)
    return env, at_random(env, 3, 2000)


@pytest.mark.filterwarnings("error")
def test_it_passes_pettingzoos_checks():
    parallel_api_test(duel.parallel_env(time_limit=8), num_cycles=200)
    parallel_seed_test(duel.parallel_env, num_cycles=100)


@pytest.mark.parametrize("side", ["operative", "pulse"])
def test_one_side_against_a_bot_passes_gymnasiums_checks(side):
    check_env(duel.against("regular", side), skip_render_check=True)


def test_it_is_imported_when_asked_for_and_the_game_needs_no_pettingzoo():
    code = (
        "import sys; sys.modules['pettingzoo'] = None\n"
        "import rogue_env, rogue_env.app.screens.duel.menu\n"
        "assert not hasattr(rogue_env, 'dual')\n"
        "try: rogue_env.duel\n"
        "except ImportError as error: print(error)\n"
        "del sys.modules['pettingzoo']\n"
        "print(rogue_env.duel.parallel_env().possible_agents)"
    )
    said = subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True)
    assert 'pip install "rogue-env[duel]"' in said and "['operative', 'pulse']" in said


def test_the_rewards_cancel_out_and_the_winner_gains(recorded):
    env, steps = recorded
    for observations, rewards, *_ in steps:
        assert rewards["operative"] == -rewards["pulse"]
        assert all(env.observation_space(side).contains(o) for side, o in observations.items())
    *_, terminated, truncated, infos = steps[-1]
    assert all(terminated.values()) and not any(truncated.values()) and env.agents == []
    assert [infos[side]["is_success"] for side in env.possible_agents] == [False, True]
    wounds = 6 - infos["pulse"]["pulse_health"]
    assert sum(step[1]["pulse"] for step in steps) == pytest.approx(1 + 0.1 * (2 - wounds))


def test_running_out_of_time_is_no_win_and_cannot_be_seen_coming():
    short, long = duel.parallel_env(time_limit=1), duel.parallel_env()
    for env in short, long:
        env.reset(seed=0)
    while short.agents:
        _, rewards, terminated, truncated, infos = short.step(IDLE)
        long.step(IDLE)
    assert (rewards["pulse"], terminated["pulse"], truncated["pulse"]) == (0, False, True)
    assert infos["pulse"]["winner"] is None
    assert np.array_equal(short.state(), long.state())


def test_pulse_observes_its_hand_and_its_telegraph():
    env, names = duel.parallel_env(), ("winding_up", "in_blast", "holds_blast", "holds_charge")
    places = [duel.index_of("pulse", name) for name in names]
    assert env.reset(seed=0)[0]["pulse"][places].tolist() == [0, 0, 1, 1]
    for _ in range(20):
        observations, *_ = env.step(IDLE | {"pulse": [0, 0, 2]})
    assert observations["pulse"][places].tolist() == [1, 1, 0, 1]


def test_a_snapshot_restores_exactly_in_another_environment():
    env, other = duel.parallel_env(), duel.parallel_env()
    env.reset(seed=1)
    seen = at_random(env, 1, 70)[-1][0]
    saved = env.clone_state()
    first = at_random(env, 2, 120)
    np.testing.assert_equal(other.restore_state(saved), seen)
    np.testing.assert_equal(at_random(other, 2, 120), first)
    assert plain(other.clone_state().state) == plain(env.clone_state().state)


def test_a_replay_holds_both_sides(recorded, tmp_path):
    env, _ = recorded
    env.replay().save(tmp_path / "duel.replay")
    replay = Replay.load(tmp_path / "duel.replay")
    assert (replay.outcome, replay.first_difference()) == ("died", None)
    assert replace(replay, orders=[(0, replay.ticks)]).first_difference() is not None
    assert rerun(replay) is not None
    playback = Playback(replay)
    for tick in replay.ticks, 200, 7:
        playback.seek(tick)
        assert checksum(playback.world) == replay.checksums[2 * tick - 2 : 2 * tick]
    with pytest.raises(UsageError, match="is a duel"):
        check_solution(Scenario(env.game.source), replay, "duel")


@pytest.mark.parametrize("orders", [[(0, 10**12)], [], [(24, 1)]])
def test_a_replay_with_bad_orders_is_refused(recorded, tmp_path, orders):
    replace(recorded[0].replay(), orders=orders).save(tmp_path / "bad.replay")
    with pytest.raises(ReplayError, match="not a valid replay"):
        Replay.load(tmp_path / "bad.replay")


def a_levels_state():
    env = RogueEnv("0_tutorial")
    env.reset(seed=0)
    return env.clone_state()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda env: env.step({"pulse": [0, 0, 0]}), "for 'operative' and for 'pulse'"),
        (lambda env: env.step(IDLE | {"pulse": [0, 0, 4]}), "not in PULSE's MultiDiscrete"),
        (lambda env: env.step(IDLE | {"pulse": 1}), "not in PULSE's MultiDiscrete"),
        (lambda env: env.action_space("boss"), "agent"),
        (lambda env: env.replay(), "record=True"),
        (lambda env: env.restore_state(a_levels_state()), "of a duel"),
        (lambda env: duel.parallel_env(level="0_tutorial"), "needs an .arena."),
        (lambda env: duel.parallel_env(level="4_core"), "with the P inside it"),
        (lambda env: duel.against("master"), "bot"),
    ],
)
def test_a_mistake_is_named(mistake, message):
    env = duel.parallel_env()
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(IDLE)
    env.reset(seed=0)
    with pytest.raises(ValueError, match=message):
        mistake(env)


def test_the_manual_names_all_that_pulse_observes_in_order():
    for section, (_, names) in SECTIONS.items():
        span = duel.SLICES[section]
        row = MANUAL.split(f"| `{section}` | `[{span.start}:{span.stop}]` |")[1].split("\n")[0]
        assert tuple(re.findall(r"`(\w+)`", row)) == names
