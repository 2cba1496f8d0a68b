"""The maps put each thing where it is, to a fraction of a tile."""

import numpy as np
import pytest

from rogue_env.env.rogue import RogueEnv
from rogue_env.players.neural import close_up
from tests.arena import action, level_source

COLS = np.arange(-4, 5)
LEVEL_ROW = 2  # of a map: the player's own
NOW, SOON, LATER = range(3)


def observed(drawing, rest="", steps=1, held=""):
    """A batch of one, and the player's x."""
    env = RogueEnv(level_source(drawing, rest))
    env.reset(seed=0)
    for _ in range(steps):
        observation, *_, info = env.step(action(held))
    return observation[None], info["x"]


def middle(map_):
    """Tiles to the right of the player."""
    return np.average(COLS, weights=map_.sum(axis=0))


@pytest.mark.parametrize("steps", [1, 2, 3])
def test_spikes_slide_by_as_the_player_runs(steps):
    batch, x = observed("....P..^...X\n############", steps=steps, held="right")
    spikes, landings = close_up.ground(batch)[0]
    assert spikes.sum() == pytest.approx(1)
    assert middle(spikes) == pytest.approx(7.5 - x, abs=1e-3)
    assert landings.sum(axis=0) == pytest.approx(1 - spikes.sum(axis=0), abs=1e-3)


def test_a_pit_is_no_place_to_land():
    batch, _ = observed("....P......X\n######..####")
    landings = close_up.ground(batch)[0, 1]
    assert landings.sum(axis=0) == pytest.approx([1, 1, 1, 1, 1, 1, 0, 0, 1])


def test_a_saw_is_shown_where_it_is_going():
    saw = '[[saw]]\nat = "a"\npath = "b"\nspeed = 2\npause = 0'
    batch, _ = observed("b....P..a..X\n############", saw, steps=3)
    maps = close_up.threats(batch)[0]
    assert middle(maps[NOW]) == pytest.approx(2.6, abs=0.15)
    assert middle(maps[LATER]) == pytest.approx(middle(maps[NOW]) - 1, abs=0.15)


@pytest.mark.parametrize(("phase", "lit"), [(0.0, [1, 1, 1]), (0.3, [1, 1, 0]), (0.9, [0, 1, 1])])
def test_a_laser_is_shown_while_it_will_be_lit(phase, lit):
    laser = f'[[laser]]\nat = "a"\non = 1\noff = 1\nphase = {phase}'
    batch, _ = observed("...a..\n......\n.P...X\n######", laser)
    assert close_up.threats(batch)[0, :, LEVEL_ROW, 6].tolist() == lit


def test_a_laser_on_the_storey_above_is_no_threat():
    laser = '[[laser]]\nat = "a"\noff = 0'
    batch, _ = observed("..a...\n" + "......\n" * 7 + "######\n......\n.P...X\n######", laser)
    assert not close_up.threats(batch)[0, :, LEVEL_ROW].any()


def test_an_enemy_is_a_threat_and_a_medkit_is_not():
    batch, _ = observed("..+.P..e...X\n############")
    assert middle(close_up.threats(batch)[0, NOW]) == pytest.approx(3, abs=0.3)


def test_a_batch_gives_what_its_rows_give():
    rows = [observed("..P.^.e..X\n##########", steps=n, held="right")[0] for n in (1, 2)]
    together = close_up.with_close_up(np.concatenate(rows))
    assert together.shape == (2, rows[0].size + close_up.SIZE)
    assert together == pytest.approx(np.concatenate([*map(close_up.with_close_up, rows)]))
