from random import Random

import pygame
import pytest

from rogue_env import campaign
from rogue_env.app.script.lines import dialogue_after
from rogue_env.app.storage.settings import Settings
from rogue_env.app.storage.stored import Stored
from rogue_env.level.mods import shipped_mods
from rogue_env.view.font import text_width, wrap
from tests.arena import level_text


def click_row(seat, label, inset=None):
    box = seat.top.box([row.label for row in seat.top.rows].index(label))
    seat.click(box.center if inset is None else (box.right - inset, box.centery))


def test_the_mouse_works_the_menus(seat):
    click_row(seat, "Continue")
    assert seat.screen == "MainMenu"
    click_row(seat, "Settings")
    click_row(seat, "Music", inset=50)
    click_row(seat, "Screen shake")
    click_row(seat, "Window scale")
    assert seat.app.settings == Settings(music=50, shake=False, scale=1)
    seat.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_RIGHT, pos=(0, 0))
    seat.wait()
    click_row(seat, "New game")
    seat.click((240, 100))
    assert seat.screen == "Cutscene"
    seat.click((470, 8))
    assert seat.screen == "Play"


def test_only_a_mouse_that_moves_chooses_a_row(seat):
    scale = seat.app.window.largest_scale(0.9)
    spot = [scale * pixels for pixels in seat.top.box(2).center]
    for rel, label in ((0, 0), "New game"), ((0, 1), "Level select"):
        seat.post(pygame.MOUSEMOTION, pos=spot, rel=rel, buttons=(0, 0, 0))
        seat.wait()
        assert seat.top.row.label == label


def test_every_setting_takes_effect_and_is_kept(sit):
    seat = sit()
    seat.choose("Settings", "Screen shake", "Flashes", "Hard mode", "Invulnerable", "Full aim line")
    for label in ("Music", "Effects", "Voice", "Game speed"):
        seat.move_to(label)
        seat.tap("left")
    seat = sit()
    heard = []
    seat.app.speaker.set_volumes = lambda *volumes: heard.append(volumes)
    seat.tap("f11")
    assert heard == [(0.6, 0.7, 0.9)]
    assert seat.app.settings.full_screen
    seat.new_game()
    options, world = seat.app.renderer.options, seat.session.world
    assert (options.shake, options.flash, options.full_aim_line) == (False, False, True)
    assert (world.hard, world.invulnerable, seat.top.speed) == (True, True, 0.9)


def test_a_held_direction_repeats_and_stops_at_the_end(seat):
    seat.choose("Settings")
    seat.hold("left")
    seat.wait(15)
    assert seat.app.settings.music == 60
    seat.wait(120)
    assert seat.app.settings.music == 0


@pytest.mark.parametrize(("answer", "place"), [("Keep my place", 2), ("Start over", 0)])
def test_a_new_game_asks_first_and_keeps_the_bests(sit, answer, place):
    seat = sit()
    seat.app.progress.note_time(campaign()[1], 4000)
    seat.app.progress.pass_level(campaign()[1])
    seat.app.progress_file.save()
    sit().choose("New game", answer)
    progress = sit().app.progress
    assert (progress.next_level, progress.best_ticks) == (campaign()[place], {campaign()[1]: 4000})


def test_every_line_of_dialogue_and_every_hint_fits(seat):
    lines = [line for stem in campaign() for line in dialogue_after(stem)]
    assert max(len(wrap(line.text, 340)) for line in lines) <= 3
    seat.choose("Settings")
    assert max(text_width(row.hint) for row in seat.top.rows) < 470


def test_random_input_breaks_nothing(seat):
    random, seen = Random(0), set()
    keys = ["up", "down", "down", "left", "right", "return", "escape", "delete", "r", "z", "x"]
    seat.choose("Settings")
    for _ in range(800):
        seat.app.running = True
        match random.randrange(6):
            case 0:
                seat.click((random.randrange(100, 380), random.randrange(270)))
            case 1:
                seat.tap_pad(random.choice(["a", "b", "x", "start", "back", "dpad_up"]))
            case _:
                seat.tap(random.choice(keys))
        if seat.screen not in seen or random.random() < 0.1:
            seat.app.draw()
        seen.add(seat.screen)
    assert len(seen) >= 4
    assert Stored(seat.folder / "settings.json", Settings, pytest.fail).value == seat.app.settings


def test_left_and_right_leap_between_the_main_menus_columns(seat):
    labels = []
    for key in ("right", "up", "left", "left"):
        seat.tap(key)
        labels.append(seat.top.row.label)
    assert labels == ["Overclock", "Descent", "New game", "Settings"]


def test_the_pause_menus_pages_hold_every_mod_and_move_on_the_screen(seat, written):
    own = f'[[mod]]\nname = "mine"\ngain = "{"W" * 100}"\nprice = "Hold {{fire}} to pay."'
    seat.open_level(level_text("P..X\n####", f"mods = {list(shipped_mods())}\n{own}"))
    seat.tap("escape")
    lines, pages = set(), seat.top.handbook.pages
    for _ in pages:
        lines |= set(written(seat))
        seat.tap("right")
    assert {"Magnet", "Mine", "Hold [X] to pay.", "Gust", "Burst", "Meter"} <= lines
    assert max(sum(entry.height for entry in page.entries) for page in pages) <= 164
    seat.click((200, 76))
    assert seat.top.handbook.place == 1
