"""Barrels and mods that a level file defines."""

import pytest

from rogue_env import LevelError
from rogue_env.level.load import load_level
from rogue_env.level.mods import shipped_mods
from rogue_env.sim import events as ev
from rogue_env.view.renderer import Renderer
from tests.arena import STILL, lane, level_source
from train.playtest.needs import all_names, names_in, win_without
from train.preview.picture import draw_preview
from train.search.solve import Budget, solve

OPEN = "P" + "." * 20 + "X"
TWIN = '[[barrel]]\nname = "twin"\nrounds = 2\nspread = 10\n'
MOD = '[[mod]]\nname = "mine"\ngain = "More."\nprice = "Less."\n'


def load(rest, row=OPEN):
    return load_level(level_source(f"{row}\n{'#' * len(row)}", rest))


def test_a_barrel_is_picked_up_at_its_marker_and_fires_as_its_row_says():
    game = lane("P.1" + "." * 20 + "X", TWIN + 'at = "1"')
    game.until(ev.PickedUp, "right", item="twin")
    assert len(game.tap("fire").seen(ev.Fired, barrel="twin")) == 2 and game.rounds == (4, 2, 0)


def test_a_barrel_takes_what_it_leaves_out_from_the_one_that_it_is_like():
    rest = '[[barrel]]\nname = "lance"\nlike = "rail"\nthin_walls = 2\ncarried = true\n'
    game = lane("P.|.|.r.e.X", rest + STILL).tap("swap").tap("fire").wait(20)
    assert [kill.barrel for kill in game.seen(ev.Killed)] == ["lance", "lance"]


@pytest.mark.parametrize("name", ["thug", "exit", "Long Tom", "鉄砲"])
def test_a_barrel_of_any_name_is_drawn_as_a_barrel(name):
    game = lane("P.1..X", f'[[barrel]]\nname = "{name}"\nat = "1"')
    plain = lane("P....X")
    assert draw_preview(game.world.level).tobytes() != draw_preview(plain.world.level).tobytes()
    game.until(ev.PickedUp, "right")
    assert Renderer().draw(game.tap("fire").world).get_size() == (480, 270)


def test_a_mod_sets_multiplies_and_adds_in_that_order_and_then_the_next_does():
    rest = 'mods = ["drum", "mine"]\n' + MOD + "plus.magazine = 1\ntimes.magazine = 2\n"
    level = load(rest + "set.recall_range = 3\ntimes.recall_range = 2")
    assert (level.magazine, level.tuning.recall_range) == ((6 + 2) * 2 + 1, 6)


def test_a_mod_may_grant_and_change_the_levels_own_barrel():
    level = load(TWIN + MOD + 'barrels = ["Twin"]\nskills = ["dash"]\nplus.barrels.twin.rounds = 1')
    assert (level.barrels, level.skills) == (("pistol", "twin"), {"dash"})
    assert level.tuning.barrels["twin"].rounds == 3


def test_stacked_mods_stop_at_the_ends_of_a_range():
    level = load(MOD + "times.run_speed = 100\nplus = { max_health = -50, magazine = -50 }")
    assert (level.tuning.run_speed, level.tuning.max_health, level.magazine) == (20, 1, 1)


def test_all_the_games_own_can_be_in_force_at_once():
    assert len(load(f"mods = {list(shipped_mods())}").mods) == len(shipped_mods()) >= 15


@pytest.mark.parametrize(
    ("rest", "words"),
    [
        ('mods = ["magnit"]', "magnet"),
        ('mods = "magnet"', "mods"),
        (TWIN, "nobody can get the barrel 'twin'"),
        (TWIN + "carried = true\n" + TWIN + "carried = true", "name is taken"),
        ('[[barrel]]\nname = "Rail"\ncarried = true', "name is taken"),
        ('[[barrel]]\nname = "<b>"\ncarried = true', "a name is letters"),
        ('[[barrel]]\nname = "x"\ncarried = true\nspeed = 9', "speed"),
        ('[[barrel]]\nname = "x"\ncarried = true\nalt_fire = "nuke"', "alt_fire"),
        (TWIN + 'at = "7"', "'7'"),
        (MOD + MOD, "two \\[\\[mod\\]\\] tables"),
        (MOD + "times.run_sped = 2", "run_speed"),
        (MOD + "times.burn_out = 2", "goes under `set`"),
        (MOD + 'plus.run_speed = "2"', "expected a number"),
        (MOD + "times.run_speed = nan", "expected a number"),
        (MOD + "set.run_speed = 900", "run_speed"),
        (MOD + "times.enemies = 2", "expected a table"),
        (MOD + 'barrels = ["antimatter"]', "barrel"),
        ('[[mod]]\nname = "x"\ngain = "More."', "price"),
    ],
)
def test_a_mistake_is_named(rest, words):
    with pytest.raises(LevelError, match=words):
        load(rest)


@pytest.mark.parametrize(
    "rest",
    [
        '[[barrel]]\nname = "lance"\nthin_walls = 1\nat = "2"\n',
        '[[barrel]]\nname = "lance"\ncarried = true\n' + MOD + "set.barrels.lance.thin_walls = 1\n",
    ],
)
def test_the_playtester_tells_which_barrels_and_granted_skills_are_needed(rest):
    row = "#P2.X..|1M" if "at =" in rest else "#P..X..|1M"
    keys = 'exit = "switches"\nmods = ["decoy", "scatter"]\n'
    switch = '[[switch]]\nat = "1"\nshot_only = true'
    source = level_source(f"{'#' * 10}\n{row}\n{'#' * 10}", keys + rest + switch)
    route, names = solve(source, shortening=0).route, names_in(load_level(source))
    needs = {name: not win_without(route, name, Budget(3000)) for name in names}
    assert needs == {"decoy": False, "scatter": False, "lance": True}
    assert "lance" in all_names([source, "no such level"]) and "lance" not in all_names([])
