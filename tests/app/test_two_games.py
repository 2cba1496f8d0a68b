"""Two games that are open on one folder keep each other's changes."""

import subprocess
import sys

import pytest

from rogue_env import campaign
from rogue_env.app.storage.progress import Progress
from rogue_env.app.storage.settings import Settings
from rogue_env.app.storage.stored import Stored

LEVELS = campaign()
SCORER = """
import pathlib, sys
from rogue_env.app.storage.progress import Progress
from rogue_env.app.storage.stored import Stored

file = Stored(pathlib.Path(sys.argv[1]), Progress, sys.exit)
print(flush=True)
input()
for number in range(60):
    file.value.note_score(f"{sys.argv[2]}{number}", number)
    file.save()
"""


@pytest.fixture
def game(tmp_path):
    return lambda kind=Progress: Stored(tmp_path / "save.json", kind, pytest.fail)


def win(file, level, ticks=100):
    file.value.note_time(level, ticks)
    file.value.pass_level(level)
    file.save()


def test_a_score_in_one_keeps_the_campaign_of_the_other(game):
    one, other = game(), game()
    win(one, LEVELS[0])
    win(one, LEVELS[1])
    other.value.note_score("overclock", 700)
    other.save()
    bests = dict.fromkeys(LEVELS[:2], 100)
    assert (
        game().value
        == other.value
        == Progress(
            next_level=LEVELS[2],
            passed=LEVELS[:2],
            best_ticks=bests,
            best_scores={"overclock": 700},
        )
    )


def test_the_better_best_and_the_further_place_hold(game):
    one, other = game(), game()
    win(one, LEVELS[0], 50)
    win(one, LEVELS[1])
    win(other, LEVELS[0], 80)
    assert (game().value.best_ticks[LEVELS[0]], game().value.next_level) == (50, LEVELS[2])


def test_ranks_medals_fragments_and_other_kinds_of_run_are_merged(game):
    one, other = game(), game()
    for file, rank, medal, ticks in (one, "A", "time", 50), (other, "C", "rounds", 80):
        file.value.hard.note_time("level", ticks)
        file.value.assisted.note_rank("level", rank)
        file.value.note_medals("trial", [medal])
        file.value.note_fragment(medal)
    one.value.carries_antimatter = False
    one.save()
    other.save()
    kept = game().value
    assert (kept.hard.best_ticks, kept.assisted.best_ranks) == ({"level": 50}, {"level": "A"})
    assert kept.medals["trial"] == kept.fragments == ["rounds", "time"]
    assert (kept.best_ticks, kept.carries_antimatter) == ({}, False)


def test_a_new_game_still_starts_again_and_is_not_undone(game):
    win(game(), LEVELS[2])
    one, other = game(), game()
    one.value.next_level = LEVELS[0]
    one.save()
    other.save()
    assert game().value.next_level == LEVELS[0]


def test_each_changes_only_the_settings_that_it_touched(game):
    one, other = game(Settings), game(Settings)
    one.value.music, one.value.keys["jump"] = 10, ("n", "")
    one.save()
    for other.value.effects in 20, 30:
        other.save()
    kept = game(Settings).value
    assert (kept.music, kept.keys["jump"], kept.effects) == (10, ("n", ""), 30)
    assert other.value.music == Settings().music


def test_saves_at_the_same_moment_lose_nothing(game, tmp_path):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [sys.executable, "-c", SCORER, tmp_path / "save.json"]
    scorers = [subprocess.Popen([*command, name], **pipes) for name in "ab"]
    for scorer in scorers:
        scorer.stdout.readline()
    for scorer in scorers:
        scorer.stdin.write(b"\n")
        scorer.stdin.flush()
    assert [scorer.wait(60) for scorer in scorers] == [0, 0]
    assert len(game().value.best_scores) == 120
