import numpy as np
import pytest
from matplotlib.figure import Figure

from rogue_env import LevelError
from rogue_env.level.source import Source
from train import api

DUEL = Source("duel", "exit = 'clear'\ntime_limit = 20\nmap = '''\nP.....e..X\n##########\n'''")
TABLES = (
    "players",
    "episodes",
    "wounds",
    "lost_rounds",
    "curves",
    "findings",
    "backstops",
    "changes",
)


def test_a_row_for_each_level_in_order(played):
    levels = played.levels
    assert list(levels.verdict[:2]) == ["solved", "impossible"]
    assert list(levels.error.notna()) == [False, False, True]
    assert levels.difficulty[0] < levels.difficulty[1]
    assert np.isnan(levels.difficulty[2])


def test_the_tables_agree_with_each_other(played):
    episodes, players = played.episodes, played.players.set_index(["level", "player"])
    won = episodes.assign(won=episodes.outcome == "won").groupby(["level", "player"]).won.mean()
    assert won.to_dict() == players.clear_rate.dropna().to_dict()
    assert len(played.lost_rounds) == episodes.lost.sum() > 0
    assert played.wounds.query("cause != 'pit'").amount.sum() == episodes.damage.sum()
    assert len(played.curves) == 20 * len(players)
    assert list(played.findings.query("kind == 'trap'").x) == [10.5]
    assert set(played.backstops.enemy) == {"thug"}


@pytest.mark.parametrize("name", TABLES)
def test_an_empty_table_keeps_its_columns(played, name):
    empty = getattr(api.playtest("missing.toml", workers=1), name)
    assert empty.empty
    assert list(empty.columns) == list(getattr(played, name).columns)


def test_changes_are_new_minus_old(compared):
    assert list(compared.levels.magazine) == [0, 2]
    changes = compared.changes.set_index("figure")
    assert list(changes.change) == list(changes.new - changes.old)
    assert changes.new["clear_rate"] == compared.players.clear_rate[0]


def test_a_level_is_drawn_in_tiles(played):
    axes = Figure().add_subplot()
    played.draw("walled.toml", axes)
    assert (axes.get_xlim(), axes.get_ylim()) == ((0, 5), (9, 0))
    with pytest.raises(api.UsageError, match="not among"):
        played.draw("missing.toml", axes)


def test_balance_takes_numpy_numbers():
    grid = {"magazines": np.array([0, 5]), "recall_ranges": np.array([5.0])}
    sweep = api.balance(DUEL, "expert", 2, workers=1, **grid)
    assert sweep[["magazine", "clear_rate", "recommended"]].values.tolist() == [
        [0, 0, False],
        [5, 1, True],
    ]
    assert "magazine = 5" in sweep.attrs["advice"]


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: api.playtest([]), api.UsageError, "at least one level"),
        (lambda: api.playtest(DUEL, episodes=0), api.UsageError, "episodes is at least 1"),
        (lambda: api.balance(DUEL, magazines=[1.5]), api.UsageError, "whole number"),
        (lambda: api.balance(DUEL, target=70), api.UsageError, "from 0 to 1"),
        (lambda: api.variant(DUEL, "new", {"M": "#"}), api.UsageError, "no 'M' to replace"),
        (lambda: api.variant(DUEL, "new", {"P": "."}), LevelError, "new: .*start"),
    ],
)
def test_refusals(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
