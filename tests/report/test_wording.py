import pytest
from msgspec.structs import replace

from train.playtest.report import Change, Comparison, LevelReport, Report, SoftLock
from train.report import charts
from train.report.terminal import print_report
from train.report.wording import answers, movements


def lock(kind, x, episodes=0, proven=True):
    return SoftLock(kind=kind, x=x, y=3, text="", episodes=episodes, proven=proven)


@pytest.mark.parametrize(
    ("least", "usual", "short"),
    [
        (None, None, "Not known"),
        (5, 6, "Too little"),
        (2, 5, "Tight"),
        (2, 4, "Enough"),
        (4, 4, "Tight"),
        (0, 1, "More than is used"),
    ],
)
def test_the_word_on_ammunition(least, usual, short):
    level = LevelReport(level="a", magazine=4, min_magazine=least, regular_magazine=usual)
    assert answers(level)[2].short == short


@pytest.mark.parametrize(
    ("verdict", "locks", "short"),
    [
        ("solved", [], "None found"),
        ("solved", [lock("trap", 1, proven=False)], "Probably"),
        ("solved", [lock("trap", 1, proven=False), lock("ammo", 9)], "Yes"),
        ("unknown", [], "Not checked"),
    ],
)
def test_no_more_is_claimed_of_soft_locks_than_is_known(verdict, locks, short):
    assert answers(LevelReport(level="a", verdict=verdict, softlocks=locks))[3].short == short


@pytest.mark.parametrize(
    ("interval", "shown"),
    [
        ((0.004, 0.03), "+0.004 to +0.030"),
        ((-0.01, 0.03), "+0.0 to +0.0"),
        ((1, 3), "+1.0 to +3.0"),
    ],
)
def test_an_interval_that_has_moved_does_not_seem_to_touch_zero(interval, shown):
    change = Change(1, 1 + sum(interval) / 2, sum(interval) / 2, interval)
    (row,) = movements(Comparison("old", "new", None, {"expert": {"mean_damage": change}}))
    assert (row.interval, change.is_clear) == (shown, shown != "+0.0 to +0.0")


def test_a_name_cannot_steer_the_terminal(capsys):
    print_report(Report(seed=0, levels=[LevelReport(level="a", name="\x1b[2J", verdict="solved")]))
    assert "a: solved ( [2J)" in capsys.readouterr().out


def test_a_curve_breaks_where_nobody_came():
    curves = charts.curves({"novice": [0.0, 0.3, None, 0.1]}, least_top=0.1)
    assert curves.top == pytest.approx(0.4)
    assert [[x for x, _ in run] for run in curves.lines["novice"]] == [[0.125, 0.375], [0.875]]


def test_rare_causes_share_a_bar():
    bars = charts.causes({"a": {str(n): n for n in range(1, 11)}, "b": {"1": 1}})
    assert (bars[0].name, bars[-1]) == ("10", ("all others", 4, {"a": 3, "b": 1}))


def test_scores_that_are_shown_alike_get_the_same_word(played):
    level = replace(played.report.levels[0], difficulty_reliable=True)
    shown = {answers(replace(level, difficulty=score))[1].short for score in (14.6, 15.4)}
    assert shown == {"15 of 100, very easy"}
