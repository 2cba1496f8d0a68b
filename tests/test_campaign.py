"""The campaign keeps the promises of its design. Those that take a playtest are marked slow."""

import re
from itertools import pairwise
from pathlib import Path
from typing import get_args

import pytest

from rogue_env import Replay
from rogue_env.level import schema
from rogue_env.level.barrels import BARRELS
from rogue_env.level.cast import CAST
from rogue_env.level.load import campaign, load_level
from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS
from train import api
from train.playtest.needs import names_in
from train.search.fragments import fragments_of
from train.search.scenario import Route, Scenario
from train.search.solve import solve

NAMES = campaign()
LEVELS = {name: load_level(name) for name in NAMES}
TUTORIAL, STREETS = NAMES[:2]
WINS = Path(__file__).parent / "wins"


def everywhere(pieces):
    return [piece for level in LEVELS.values() for piece in getattr(level, pieces)]


def stored_win(name, folder="."):
    replay = Replay.load(WINS / folder / f"{name}.replay")
    assert replay.level_text == LEVELS[name].source.text, "run `make wins`"
    assert replay.first_difference() is None
    world = Route.of_replay(Scenario(LEVELS[name].source), replay).end()
    assert world.state.outcome == "won"
    return world


def test_each_level_has_its_own_theme():
    assert tuple(level.theme for level in LEVELS.values()) == get_args(schema.Theme)


def test_every_skill_barrel_enemy_and_piece_appears():
    assert set(everywhere("skills")) == set(get_args(schema.SkillName))
    assert {spawn.kind for spawn in everywhere("spawns")} == set(CAST)
    items = {"stim", "reclaimer", "checkpoint", "fragment", *BARRELS} - {"pistol", "antimatter"}
    assert {item.kind for item in everywhere("items")} >= items
    assert {(c.metal, c.explosive) for c in everywhere("crates")} >= {(True, False), (False, True)}
    assert any(door.by_hand for door in everywhere("doors"))
    assert any(door.closes_after for door in everywhere("doors"))
    assert everywhere("plates") and everywhere("executions") and everywhere("call_points")


@pytest.mark.parametrize("name", NAMES)
def test_texts_name_only_keys_that_exist(name):
    level = LEVELS[name]
    texts = " ".join(piece.text for piece in (*level.signs, *level.terminals, *level.prompts))
    keys = {"left", "right", "up", "down", "jump", "fire", "recall", "swap", "gadget"}
    assert set(re.findall(r"{(.*?)}", texts)) <= keys | (level.skills & {"dash", "kick"})


@pytest.mark.parametrize("name", NAMES)
def test_every_lock_in_has_a_reclaimer_and_fits_the_screen(name):
    level = LEVELS[name]
    assert level.lock_ins
    for room in level.lock_ins:
        left, top, right, bottom = room.box
        assert right - left <= SCREEN_COLS and bottom - top <= SCREEN_ROWS
        assert any(i.kind == "reclaimer" and room.holds(*i.centre) for i in level.items)


@pytest.mark.parametrize("name", NAMES)
def test_the_stored_win_fights_out_every_lock_in_and_kills_twice_the_magazine(name):
    level, state = LEVELS[name], stored_win(name).state
    assert state.lock_ins_cleared.bit_count() == len(level.lock_ins)
    assert state.kills >= 2 * level.magazine


@pytest.mark.parametrize("name", NAMES)
def test_no_level_can_be_won_without_firing(name):
    assert solve(LEVELS[name].source, magazine=0, steps=1).verdict == "impossible"


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_win_takes_in_every_fragment(name):
    world, fragments = stored_win(name, "fragments"), fragments_of(LEVELS[name])
    assert len(fragments) == 1 + (name == STREETS)
    assert all(fragment.is_had(world) for fragment in fragments)


@pytest.mark.slow
def test_the_playtest_bears_the_design_out():
    players = ["novice", "regular", "expert", "spender"]
    reports = dict(zip(NAMES, api.playtest(NAMES, players, 30).report.levels, strict=True))
    for name, report in reports.items():
        assert report.needs == dict.fromkeys(names_in(LEVELS[name]), True), name
        assert report.difficulty_reliable, name
        assert not report.softlocks and not report.unfair, name
        assert report.players["expert"].clear_rate >= 0.6, name
        assert report.players["expert"].meter_rate > 0.5, name
        assert report.players["spender"].ammo_lock_rate == 0, name
    assert all(a.difficulty < b.difficulty for a, b in pairwise(reports.values()))
    assert reports[TUTORIAL].players["novice"].attempts_to_clear == 1
    assert reports[STREETS].players["novice"].attempts_to_clear <= 3
    assert sum(r.players["regular"].seconds_to_clear for r in reports.values()) >= 20 * 60
