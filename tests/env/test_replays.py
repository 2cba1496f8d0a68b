import copy
import gzip
import json
import math

import gymnasium
import msgspec
import pytest

from rogue_env import DiscreteActions, Recorder, Replay, ReplayError
from rogue_env.env.rogue import RogueEnv
from tests.arena import action, level_file, level_source
from tests.env.episodes import LEVELS, make, random_actions, trace

LANE = level_source("P...e....X\n##########")
RUN = [action("right fire")] * 40


def record(level=LANE, actions=RUN, options=None, **arguments):
    env = Recorder(make(level, **arguments), player="test")
    env.reset(seed=7, options=options)
    return env, trace(env, actions)


@pytest.mark.parametrize("level", LEVELS)
def test_a_replay_survives_its_file_and_plays_the_same(level, tmp_path):
    env, prints = record(level, random_actions(200))
    env.replay().save(tmp_path / "run.replay")
    replay = Replay.load(tmp_path / "run.replay")
    assert replay == env.replay()
    assert replay.first_difference() is None
    assert trace(replay.make_env(), replay.buttons()) == prints


def test_every_argument_is_recorded_and_the_level_file_is_not_needed(tmp_path):
    path = level_file(tmp_path, "P.......r..e..X\n###############")
    arguments = {"obs_type": "pixels", "frame_skip": 3, "magazine": 2, "time_limit": 1.5}
    arguments |= {"hard": True, "invulnerable": True, "guidance": False}
    tuning = {"run_speed": 3, "enemies": {"thug": {"speed": 5}}}
    env, prints = record(
        path, random_actions(99), {"at": (2, 0)}, tuning=tuning, reward={"time": 2}, **arguments
    )
    env.replay().save(tmp_path / "run.replay")
    path.unlink()
    replay = Replay.load(tmp_path / "run.replay")
    assert msgspec.structs.asdict(replay.settings).items() > arguments.items()
    assert (replay.outcome, replay.ticks) == ("timed_out", 90)
    assert trace(replay.make_env(), replay.buttons()) == prints


def test_an_unseeded_episode_without_a_time_limit(tmp_path):
    env, _ = record(time_limit=math.inf)
    env.reset()
    trace(env, random_actions(5))
    env.replay().save(tmp_path / "run.replay")
    replay = Replay.load(tmp_path / "run.replay")
    assert (replay.settings.time_limit, replay.outcome, replay.ticks) == (None, "unfinished", 20)
    assert replay.first_difference() is None


def test_after_a_rule_changes_it_still_reads_and_names_the_tick(tmp_path, monkeypatch):
    record()[0].replay().save(tmp_path / "run.replay")

    advance = RogueEnv.advance

    def advance_with_a_gust(env, action):
        note = env.after_tick

        def gust(world):
            world.state.player.x += 0.01 * (world.state.tick == 23)
            note(world)

        env.after_tick = gust
        result = advance(env, action)
        env.after_tick = note
        return result

    monkeypatch.setattr(RogueEnv, "advance", advance_with_a_gust)
    replay = Replay.load(tmp_path / "run.replay")
    assert replay.first_difference() == 23
    assert replay.outcome == "won"
    assert replay.path[0][0] == 0.5 and replay.path[-1][0] > 8
    kinds = [event["type"] for event in replay.events]
    assert (kinds[0], kinds.count("Killed"), kinds[-1]) == ("Fired", 1, "Won")


def test_missing_actions_differ_where_they_end():
    replay = record()[0].replay()
    cut = msgspec.structs.replace(replay, actions=[(replay.actions[0][0], 3)])
    assert cut.first_difference() == 13


def test_recording_through_wrappers_keeps_what_the_game_was_given():
    sticky = gymnasium.wrappers.StickyAction(make(), 0.5)
    env = Recorder(DiscreteActions(gymnasium.wrappers.MaxAndSkipObservation(sticky, 2)))
    env.reset(seed=0)
    trace(env, range(0, 288, 17))
    twin = copy.deepcopy(env)
    assert trace(twin, [200, 7]) == trace(env, [200, 7])
    assert twin.replay() == env.replay()
    assert env.replay().ticks == 19 * 8
    assert env.replay().first_difference() is None


def test_only_a_whole_episode_is_a_replay():
    unstarted, (restored, _), (resumed, _) = Recorder(make()), record(actions=[]), record()
    state = restored.unwrapped.clone_state()
    restored.unwrapped.restore_state(state)
    resumed.reset(seed=8, options={"state": state})
    for env in (unstarted, restored, resumed):
        with pytest.raises(ReplayError, match="from its start"):
            env.replay()
    resumed.reset()
    assert resumed.replay().ticks == 0


def changed(**fields):
    return lambda data: gzip.compress(
        json.dumps(json.loads(gzip.decompress(data)) | fields).encode()
    )


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "damaged"),
        (lambda data: b"hello", "damaged"),
        (lambda data: data[: len(data) // 2], "damaged"),
        (lambda data: data[:99] + bytes([data[99] ^ 1]) + data[100:], "damaged"),
        (lambda data: gzip.compress(b'{"format": 1, "player": "\xff"}'), "damaged"),
        (lambda data: gzip.compress(b"[]"), "not a valid replay"),
        (lambda data: gzip.compress(bytes(64_000_001), 1), "too large"),
        (changed(format=3, actions="new"), "format 3 is newer"),
        (changed(seed=-1), "seed"),
        (changed(actions=[[288, 1]]), "actions"),
        (changed(actions=[[0, 10**12]]), "more steps than ticks"),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(damage, message, tmp_path):
    path = tmp_path / "run.replay"
    record()[0].replay().save(path)
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(ReplayError, match=rf"run\.replay: .*{message}"):
        Replay.load(path)


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(ReplayError, match="cannot be read"):
        Replay.load(tmp_path / "none.replay")
