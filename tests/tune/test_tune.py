"""`tune`, and the edits that a report tries."""

import json
import sys
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from rogue_env.level.load import load_level
from rogue_env.level.source import Source
from train import api
from train.cli import main
from train.playtest.effort import QUICK
from train.support.jobs import Workers
from train.tune import search
from train.tune.edits import changed_cells, edited, painted
from train.tune.judge import Judge
from train.tune.judge import Test as Trial
from train.tune.proposals import propose
from train.tune.targets import Targets, damage

FAULTS = Path(__file__).parents[1] / "levels/faults"


def level(*rows, head="", tail=""):
    return Source("a.toml", "\n".join([head, "map = '''", *rows, "'''", tail]))


WELL = level("." * 12, "P..........X", *["#####..#####"] * 5, "#" * 12, head="# Mind the well.")
WALL = level(*["....##...."] * 5, "P...##...X", "#" * 10, head="time_limit = 20")
STIM = level("X.......", *["###....."] * 3, "###.!..P", "#" * 8, head="time_limit = 20")
BELL = '[[door]]\nat = "D"\n[[switch]]\nat = "a"\nopens = "D"\nshot_only = true'
LOW_DOOR = level("#" * 12, *["." * 12] * 3, "P..a..D....X", "#" * 12, tail=BELL)
BLIND = level("P.............", *["###..........."] * 15, "###......X....", "###.....##....")


@pytest.fixture(scope="module")
def judge():
    with Workers(1) as workers:
        yield Judge(["novice", "regular", "expert"], workers)


@pytest.fixture
def train(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("well.toml").write_text(WELL.text)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["rogue-train", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, "".join(capsys.readouterr())

    return run


def tuned(judge, source, episodes=4, **targets):
    outcome = search.tune(source, Targets(**targets), judge, search.Limits(episodes=episodes))
    assert outcome.missed == [] and Targets(**targets).missed_by(outcome.before)
    return outcome, [new for _, new in changed_cells(source, outcome.after.source).values()]


def test_the_command_mends_a_trap_and_shows_it(train):
    status, said = train(
        "tune well.toml --out new.toml --forbid trap --episodes 4 --workers 1 "
        "--json new.json --html new.html"
    )
    result = json.loads(Path("new.json").read_text())
    assert (status, result["met"], result["out"]) == (0, True, "new.toml")
    assert [tile["new"] for tile in result["tiles"]] == ["="]
    assert [len(result[when]["softlocks"]) for when in ("before", "after")] == [1, 0]
    assert Path("new.toml").read_text().replace("=#", ".#").replace("#=", "#.") == WELL.text
    assert result["edits"][0] in said and result["edits"][0] in Path("new.html").read_text()
    assert result["seed"] != 0
    assert train("playtest new.toml --forbid trap --quick --workers 1 --seed 9")[0] == 0


def test_it_mends_a_tiled_map_as_one(train):
    train("convert well.toml well.tmx")
    assert train("tune well.tmx --out new.tmx --forbid trap --episodes 2 --workers 1")[0] == 0
    assert len(changed_cells(*(load_level(f).source for f in ("well.tmx", "new.tmx")))) == 1


def test_if_nothing_is_found_no_level_is_written(train):
    status, said = train("tune well.toml --out new.toml --forbid trap --episodes 2 --max-tiles 0")
    assert status == 1 and "Missed: " in said and not Path("new.toml").exists()


def test_a_level_that_meets_the_targets_is_copied(train):
    line = "tune well.toml --out new.toml --min-clear expert=0.1 --episodes 4 --workers 1"
    assert train(line)[0] == 0 and Path("new.toml").read_text() == WELL.text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--out well.toml", "it is one of the inputs"),
        ("--out new.txt", "end it with .toml"),
        ("--out new.toml --forbid traps", "unknown kind"),
        ("--out new.toml --difficulty nan", "from 0 to 100"),
        ("--out new.toml --min-clear ppo=0.5", "cannot play an edited level"),
        ("--out new.toml --min-clear nobody=0.5", "unknown player"),
    ],
)
def test_refusals(train, options, message):
    status, said = train(f"tune well.toml {options}")
    assert status == 2 and message in said


def test_a_wall_that_is_too_high_gets_a_ledge(judge):
    assert tuned(judge, WALL, forbid=["trap"])[1] == ["="]


def test_a_stim_that_is_needed_comes_back(judge):
    outcome, _ = tuned(judge, STIM, forbid=["spent"])
    assert load_level(outcome.after.source).supplies and outcome.after.needs == {"stim": True}


def test_a_door_that_can_be_jumped_is_walled_in(judge):
    outcome, tiles = tuned(judge, LOW_DOOR, forbid=["cheese"])
    assert tiles == ["#"] * 3 and outcome.after.min_magazine == 1


@pytest.mark.slow
def test_a_blind_landing_is_made_safe(judge):
    outcome, tiles = tuned(judge, BLIND, forbid=["blind"])
    assert set(tiles) == {"#"} and outcome.edits[0].text.startswith("a wider landing")


def test_an_edit_that_takes_the_point_out_of_a_level_is_damage(judge):
    trial = Trial(QUICK, 1, 0)
    ledge = edited(STIM, [painted("", [(3, 3)], "=")])
    before, after = judge.each([STIM, ledge], trial)
    assert list(damage(before, after)) == ["it no longer needs stim"]


def test_edits_that_are_not_enough_alone_are_tried_together(judge):
    wells = level("." * 22, "P" + "." * 20 + "X", *["#####..########..#####"] * 5, "#" * 22)
    lines, limits = [], search.Limits(episodes=2)
    outcome = search.tune(wells, Targets(forbid=["trap"]), judge, limits, tell=lines.append)
    assert len(outcome.edits) == 2 and lines[1].endswith(": met")


def test_a_bot_that_is_stuck_gets_no_edit(judge):
    report = judge.one(level("P.....X", "#######"), Trial(QUICK, 2, 0))
    for episode in report.episodes["novice"]:
        episode.outcome = "stuck"
    report.players["novice"] = replace(report.players["novice"], clear_rate=0.0)
    assert list(propose(report, Targets(min_clear={"novice": 0.9}), Random(0))) == []


def test_no_edit_draws_a_letter_that_the_file_has_claimed(judge):
    signs = "".join(f'[[sign]]\nat = "{char}"\ntext = ""\n' for char in "gd")
    source = level(*["." * 40] * 3, "Pgd" + "." * 36 + "X", "#" * 40, tail=signs)
    edits = list(propose(judge.one(source, Trial(QUICK, 2, 0)), Targets(difficulty=50), Random(0)))
    chars = {char for edit in edits for _, char in edit.cells}
    assert chars >= set("r^.") and not chars & set("gd")


def test_advice_is_an_edit_that_was_tried_or_points_to_tune():
    def advice(**options):
        return api.playtest(WELL, "expert", 2, workers=1, **options).report.levels[0].advice[0]

    assert advice(quick=True).endswith("`rogue-train tune --forbid trap` searches for a fix.")
    assert "no way out. Tried a ledge at (" in advice()
    assert advice().endswith("traps fell from 1 to 0.")


def test_a_door_with_no_link_is_named_and_no_way_round_is_advised():
    source = level("#" * 8, "....D...", "P...D..X", "#" * 8, tail='[[door]]\nat = "D"')
    (report,) = api.playtest(source, "expert", 1, workers=1).report.levels
    assert report.advice[0].endswith("Nothing opens the door at (4, 1).") and not report.remedies


@pytest.mark.slow
def test_what_advice_says_of_lock_outs_is_what_a_playtest_of_the_edit_gives():
    source = load_level(FAULTS / "last_bell.toml").source
    (report,) = api.playtest(source, ["novice", "regular"], 40, workers=1).report.levels
    (remedy,) = report.remedies
    edits = propose(report, Targets(min_clear={"regular": 1.0}), Random(0))
    mended = edited(source, [next(edit for edit in edits if edit.text == remedy.edit)])
    (after,) = api.playtest(mended, "regular", 40, workers=1, try_edits=False).report.levels
    old, new = (each.players["regular"].ammo_lock_rate for each in (report, after))
    assert remedy.effect == f"the regular's lock-outs fell from {old:.0%} to {new:.0%}"
    assert new < old and remedy.effect in report.advice[0]


@pytest.mark.slow
def test_an_easy_level_is_made_harder(judge):
    outcome, tiles = tuned(judge, load_level(FAULTS / "stroll.toml").source, 40, difficulty=30)
    assert len(tiles) <= 15 and 25 <= outcome.after.difficulty <= 35
