"""Mods, alternate fires and the alarm."""

import numpy as np
import pytest

from rogue_env.level.mods import shipped_mods
from rogue_env.sim import events as ev
from rogue_env.view.overlay.mods import mod_icon
from rogue_env.view.palette import ORANGE, RED, SLATE, YELLOW
from rogue_env.view.sound.foley import effects_for
from rogue_env.view.sprites import pictures
from tests.view.watched import BELOW_HUD, PAST_THE_TITLE, Watched

HALL = f"#P{'.' * 40}X"
CHIPS, ALARM = np.s_[200:280, 3:19], np.s_[18:100, 31:44]


def test_each_shipped_mod_has_an_icon_of_its_own_and_any_other_the_fallback():
    icons = {pictures()[f"mod.{name}"][0] for name in (*shipped_mods(), "unknown")}
    assert len(icons) == len(shipped_mods()) + 1
    assert {mod_icon(name).size for name in (*shipped_mods(), "mine")} == {(13, 13)}


def test_a_mod_is_explained_at_the_start_and_then_shrinks_to_its_icon():
    game, corner = Watched(HALL, 'mods = ["magnet"]'), np.s_[240:, 45:90]
    assert game.count(ORANGE, corner) > 100
    assert not game.wait(320).count(ORANGE, corner) and game.count(RED, corner)


@pytest.mark.parametrize("mod", ["guided", "focus", "bellows"])
def test_an_alternate_fire_shows_while_it_acts_and_its_rest_shows_in_the_hud(mod):
    game = Watched(HALL, f'mods = ["{mod}"]').wait(PAST_THE_TITLE)
    assert not game.count(SLATE, CHIPS)
    game.until(ev.AltFired, "fire")
    acting, player = game.hold("fire", 4).picture(), game.player
    kind, player.alt_fire = player.alt_fire, ""
    assert (acting != game.picture())[BELOW_HUD].any(axis=2).sum() > 100
    player.alt_fire = kind
    assert game.wait(2).count(SLATE, CHIPS)
    assert effects_for(game.world, game.seen(ev.AltFired)[0])[0] == f"alt_{kind}"


def test_the_alarms_gauge_fills_and_changes_colour():
    game = Watched(HALL, "[tuning]\nalarm_interval = 1", invulnerable=True)
    first, later = game.wait(65).count(YELLOW, ALARM), game.wait(45).count(YELLOW, ALARM)
    assert 0 < first < later < game.wait(20).count(ORANGE, ALARM)


def test_a_levels_own_barrel_looks_and_sounds_like_the_one_that_it_names():
    own = Watched(HALL, '[[barrel]]\nname = "harpoon"\nlike = "rail"\ncarried = true')
    rail = Watched(HALL)
    rail.player.barrels = "pistol", "rail"
    for game in (own, rail):
        game.tap("swap").wait(PAST_THE_TITLE)
    assert own.player.barrel == "harpoon" and (own.picture() == rail.picture()).all()
    assert effects_for(own.world, own.tap("fire").seen(ev.Fired)[0])[0] == "fire_rail"
