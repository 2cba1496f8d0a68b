"""What the release stored opens whole."""

import gzip
import json
import math
import shutil
from pathlib import Path

import gymnasium
import pytest

from rogue_env import Recorder, Replay, campaign
from rogue_env.app.storage.progress import Progress
from rogue_env.app.storage.settings import Settings
from rogue_env.app.storage.stored import Stored
from tests.release.commands import clear_rate
from tests.release.released import (
    CAMPAIGN,
    FILES,
    LEVELS,
    released_part,
    replay_fields,
    replay_path,
    stored,
)
from tests.release.traces import recorded_actions

REPLAYS = *CAMPAIGN, "arguments", "generated", "endless"
EVENTS = stored("names.json")["events"]


@pytest.mark.parametrize("name", REPLAYS)
def test_a_replay_opens_whole_and_simulates_exactly(name):
    replay, then = Replay.load(replay_path(name)), replay_fields(name)
    for field in "player", "level", "level_text", "seed", "outcome", "score", "path", "events":
        assert released_part(getattr(replay, field), then[field]) == then[field], field
    assert list(map(list, replay.buttons())) == list(map(list, recorded_actions(name)))
    assert replay.first_difference() is None

    replay.save("copy.replay")
    assert Replay.load("copy.replay").first_difference() is None


@pytest.mark.parametrize("name", REPLAYS)
def test_the_same_arguments_and_actions_record_the_same_replay(name):
    """This does not lean on `first_difference`, and it loads the level's text as a file."""
    then = replay_fields(name)
    arguments = then["settings"] | {"tuning": then["tuning"]}
    arguments["time_limit"] = arguments["time_limit"] or math.inf
    if then["corridor"] is None:
        level = Path(f"{then['level']}.toml")
        level.write_text(then["level_text"], "utf-8")
        env = gymnasium.make("Rogue-v0", level=level, **arguments)
        options = then["start"] and {"at": then["start"]}
    else:
        env = gymnasium.make("RogueEndless-v0", **arguments)
        options = {"level_seed": then["corridor"]}
    env = Recorder(env, player=then["player"])
    env.reset(seed=then["seed"], options=options)
    for action in recorded_actions(name):
        env.step(action)
    env.replay().save("again.replay")

    now = json.loads(gzip.decompress(Path("again.replay").read_bytes()))
    now["events"] = [event for event in now["events"] if event["type"] in EVENTS]
    for field in then.keys() - {"format"}:
        assert released_part(now[field], then[field]) == then[field], field


def opened(name, kind):
    """Its contents as first opened, and again once this version has saved it."""
    path = Path(shutil.copy(FILES / name, name))
    for _ in range(2):
        file = Stored(path, kind, pytest.fail)
        yield file.value
        file.save()


def test_the_save_keeps_its_place_and_its_bests():
    then = stored("save.json")
    place = then["next_level"]
    # A redrawn campaign may carry the place over to its own level of the same number.
    places = [place, *(level for level in campaign() if level[:2] == place[:2])]
    for progress in opened("save.json", Progress):
        assert progress.next_level in places
        assert then["best_ticks"].items() <= progress.best_ticks.items()
        assert then["best_scores"].items() <= progress.best_scores.items()


def test_the_settings_keep_every_value_and_binding():
    then = stored("settings.json")
    del then["format"]
    for settings in opened("settings.json", Settings):
        assert released_part({name: getattr(settings, name) for name in then}, then) == then


@pytest.mark.parametrize("agent", ["fit", "fit/agent.npz"])
def test_the_weights_still_win_their_level(agent):
    assert clear_rate(LEVELS / "gates.toml", FILES / agent, 10, magazine=2) >= 0.6


def test_weights_for_pixels_still_play():
    Path("step.toml").write_text("map = '''\n#PX#\n####\n'''", "utf-8")
    assert clear_rate("step.toml", FILES / "pixels.npz", 2, magazine=1) == 1
