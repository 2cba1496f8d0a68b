import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from rogue_env import Recorder
from rogue_env.env.rogue import RogueEnv
from rogue_env.level.load import build_level
from rogue_env.level.source import Source
from rogue_env.sim.buttons import FIRE, MOVE_FOR, RELEASED, press
from tests.arena import STILL, level_source
from tests.report.workshop import play
from tests.view.yard import TABLES, YARD
from train.playtest.report import LevelReport, SoftLock
from train.report.film import film
from train.report.keyframes import keyframes
from train.report.things import things_of

SHOOT = [press(gun=FIRE), *[RELEASED] * 30]


def filmed(owner, level):
    """Its things go by name."""
    things = list(things_of(build_level(level.source)).values())
    made = film(owner, level, things)
    return made | {"things": {things[place].name: own for place, own in made["things"].items()}}


def lock_in(row, actions, tick=None):
    source = Source("room.toml", f"magazine = 2\nmap = '''\n{row}\n{'#' * len(row)}\n'''")
    replay = play(*actions, level=source)
    lock = SoftLock(kind="ammo", x=row.index("P"), y=0.5, text="", tick=tick, replay=replay)
    return filmed(lock, LevelReport(level="room", source=source))


@pytest.mark.parametrize(
    ("row", "fate", "stock"),
    [
        ("X.P....#", "was buried in concrete at (7, 1)", "1 round in the magazine and no round"),
        ("X.P....M", "bounced once and was got back", "2 rounds in the magazine"),
        ("X.P" + "." * 40, "burnt out in the air", "1 round in the magazine and no round"),
    ],
)
def test_the_story_says_how_the_round_and_the_replay_ended(row, fate, stock):
    story = lock_in(row, SHOOT)["story"]
    assert fate in story
    assert stock in story


def test_a_round_that_can_still_be_fetched_is_not_called_lost():
    dodge = [press(gun=FIRE), *[press(jump=1)] * 5, *[RELEASED] * 30]
    story = lock_in("X.#....P...M", dodge)["story"]
    assert "bounced once and was left lying at" in story
    assert "1 round in the magazine and 1 round left to fetch" in story


def test_a_flight_turns_at_the_wall_that_it_bounces_off():
    (round_,) = lock_in("X.P....M", SHOOT)["rounds"]
    xs = [x for _, x, _ in round_["flight"]]
    assert max(xs) == pytest.approx(7, abs=0.25)
    assert xs[0] < 3.5 > xs[-1]


@pytest.mark.parametrize(("tick", "blamed"), [(0, [True, False]), (None, [False, True])])
def test_the_findings_tick_picks_the_shot_and_without_one_its_place_does(tick, blamed):
    made = lock_in("X.P....#", SHOOT * 2, tick)
    assert [round_["blamed"] for round_ in made["rounds"]] == blamed
    assert "an empty magazine" in made["story"]


def test_kills_and_the_end_of_a_stim_are_shown():
    made = lock_in("X.P!......e#", [*SHOOT, *[press(MOVE_FOR[1])] * 4, *[RELEASED] * 100])
    ticks = {words: tick for tick, *_, words in made["beats"]}
    assert made["things"]["thug"]["flips"] == [ticks["kill: thug"]]
    assert made["things"]["stim"]["flips"] == [ticks["takes the stim"]]
    assert ticks["the stim wears off"] == ticks["takes the stim"] + 360


def test_a_replay_of_an_edited_level_lacks_what_was_taken_out(by_hand):
    level = by_hand.levels[0]
    made = filmed(level.won_without[0], level)
    assert made["things"]["crate"] == {"moves": [], "flips": [0]}
    assert "stim" not in made["things"]
    assert "from (12, 6), on an edited copy of the level" in made["story"]


def test_a_recording_that_plays_out_otherwise_shows_only_its_own_events(by_hand):
    level = by_hand.levels[0]
    lock = level.softlocks[2]
    altered = replace(lock.replay, start=(12.5, 6.5))
    made = filmed(replace(lock, replay=altered), level)
    assert made["things"] == {} != filmed(lock, level)["things"]
    assert [words for *_, words in made["beats"]] == ["takes the stim"]


@given(st.lists(st.tuples(st.floats(-0.5, 0.5), st.floats(-0.5, 0.5)), min_size=1, max_size=60))
def test_keyframes_miss_no_sample(steps):
    places = np.cumsum(steps, axis=0)
    times, *axes = zip(*keyframes([(t, *at) for t, at in enumerate(places)], 0.2), strict=True)
    drawn = np.transpose([np.interp(range(len(places)), times, axis) for axis in axes])
    assert np.abs(drawn - places).max() <= 0.206


def test_an_even_walk_is_two_keyframes():
    assert keyframes((tick, tick / 10, 3.0) for tick in range(101)) == [(0, 0, 3), (100, 10, 3)]


def test_the_pieces_of_fights_and_puzzles_are_named_and_explained():
    things = {t.name: t for t in things_of(build_level(level_source(YARD, TABLES))).values()}
    assert "after 3 s" in things["timed door"].note and things["timed door"].wired == ["plate"]
    assert things["hatch 1"].note == "Wave 1: thug, thug. Wave 2: robocop."
    assert things["lock-in"].wired == ["lock-in door 1", "lock-in door 2"]
    assert things["call point"].wired == ["supply"] and things["bystander 2"].wired == ["thug"]
    later = {name.rsplit(" ", 1)[0] for name, thing in things.items() if thing.waits}
    assert later == {"hatch thug", "hatch robocop", "alarm drone"}
    assert all(thing.note for thing in things.values())


def test_a_film_goes_back_with_a_retry_from_a_checkpoint():
    source = level_source("#P&....e..#X\n############", "magazine = 2\n" + STILL)
    env = Recorder(RogueEnv(source, frame_skip=4), "probe")
    env.reset(seed=0)
    for action in [press(move=MOVE_FOR[1])] * 4 + SHOOT:
        env.step(action)
    env.reset(options={"checkpoint": True})
    for action in [RELEASED, *SHOOT]:
        env.step(action)
    lock = SoftLock(kind="ammo", x=1, y=0.5, text="", replay=env.replay())
    made = filmed(lock, LevelReport(level="room", source=source))
    assert len(made["things"]["thug"]["flips"]) == 3  # dead, alive, dead
    first, second = (round_["flight"] for round_ in made["rounds"])
    assert first[-1][0] < second[0][0]
    assert [change for _, change in made["stock"]] == [-1, 1, -1]
    assert "1 round in the magazine" in made["story"]
    assert "back at the checkpoint" in [beat[-1] for beat in made["beats"]]
