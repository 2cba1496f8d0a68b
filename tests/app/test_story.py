"""The story and its secret, by key events alone, on levels that are a few steps long."""

import pygame
import pytest

from rogue_env import Replay, campaign
from rogue_env.app.cinema.city import draw_city
from rogue_env.app.cinema.districts import DISTRICTS
from rogue_env.app.screens.play import Play
from rogue_env.app.script.lines import dialogue_after, scene_lines
from rogue_env.app.session import GameSetup, level_factory
from rogue_env.app.storage.progress import all_fragments
from rogue_env.view.renderer import SIZE


def read_dialogue(seat):
    read = []
    while seat.screen == "Dialogue":
        seat.app.draw()
        assert 0 < seat.top.typed < len(seat.top.line.text)
        read.append(seat.top.line)
        seat.tap("return", "return")
    return read


def watch_scene(seat):
    """To its end, with no key pressed. Gives its lines and titles."""
    scene, shots = seat.top, []
    assert seat.screen == "Cutscene"
    while seat.top is scene:
        seat.app.draw()
        shots += [scene.shot] * (scene.shot not in shots)
        seat.wait(37)
        assert scene.age < 45 * 60
    return [shot.line or shot.title for shot in shots if shot.line or shot.title]


def test_from_the_main_menu_to_the_credits(sit, shelf):
    for stem in campaign():
        shelf(stem, head=f"name = 'Ward {stem[0]}'")
    seat = sit()
    assert seat.top.row.label == "New game"
    seat.choose("New game")
    assert watch_scene(seat) == scene_lines("opening")
    seat.run_to("Results")
    seat.choose("Continue")
    assert watch_scene(seat) == ["WARD 0 IS FREE"]
    assert read_dialogue(seat)[1:] == dialogue_after(campaign()[0])[1:]
    seat.run_to("Results")
    second = seat.top.result
    seat.choose("Continue")
    seat.tap("escape", "escape", "escape")  # skips the scene and the dialogue, and pauses
    seat.choose("Main menu", "Quit")
    assert not seat.app.running

    seat = sit()
    assert seat.top.row.label == "Continue"
    assert seat.app.progress.best_ticks[campaign()[1]] == second.tally.ticks
    assert seat.app.progress.best_ranks[campaign()[1]] == second.ranking.rank
    seat.choose("Level select")
    assert [row.enabled for row in seat.top.rows[:6]] == [True] * 3 + [False] * 3
    seat.choose("Back", "Continue")
    for stem in campaign()[2:]:
        assert seat.session.setup.name == stem
        seat.run_to("Results")
        seat.choose("Continue")
        if seat.screen == "Cutscene":
            seat.tap("return")
        assert read_dialogue(seat) == dialogue_after(stem)
    assert watch_scene(seat) == ["WARD 4 IS FREE"]
    assert watch_scene(seat) == scene_lines("gates")
    seat.wait(100)
    seat.wait_for("Ending")
    seat.tap("return")
    seat.wait_for("Credits")
    seat.tap("escape")
    assert seat.screen == "MainMenu"
    replays = [Replay.load(path) for path in sorted((seat.folder / "replays").iterdir())]
    assert [replay.level for replay in replays if replay.outcome == "won"] == campaign()


@pytest.mark.parametrize("number", range(5))
def test_a_district_that_comes_free_lights_up_more_than_any_other(number):
    def brightness(freed):
        draw_city(surface := pygame.Surface(SIZE), freed, 0)
        areas = ((each.left, 165, each.right - each.left, 18) for each in DISTRICTS)
        return [sum(pygame.transform.average_color(surface, area)[:3]) for area in areas]

    held, free = brightness([0] * 5), brightness([each == number for each in range(5)])
    gains = [after - before for before, after in zip(held, free, strict=True)]
    assert gains.index(max(gains)) == number


def test_six_fragments_open_the_secret_level_and_lend_the_barrel(sit, shelf):
    for stem in campaign():
        shelf(stem, "P.A.X")
    shelf(campaign()[1], "P.A.1.X", 'bystander = [{at = "1", gives_fragment = true}]')
    seat = sit()
    seat.new_game()
    seat.hold("right")
    seat.wait(20)
    assert seat.state.outcome == "playing"
    seat = sit()
    assert seat.app.progress.fragments == campaign()[:1]
    seat.choose("Continue")
    for _ in campaign():
        assert not (seat.app.progress.has_antimatter or seat.state.player.antimatter)
        seat.run_to("Results")
        seat.choose("Continue")
        seat.tap("escape", "escape")

    seat = sit()
    seat.choose("Level select", "null_sector")
    seat.run_to("Results")
    seat.choose("Continue")
    assert read_dialogue(seat) == dialogue_after("null_sector")
    seat.choose("Level select", campaign()[0])
    assert seat.state.player.antimatter == 10
    seat.tap("escape")
    seat.choose("Main menu", "Level select", "Carry the anti-matter barrel")
    seat = sit()
    seat.choose("Level select", campaign()[0])
    assert seat.state.player.antimatter == 0


@pytest.mark.parametrize(
    ("level", "keys", "mode"),
    [
        (campaign()[0], ["up"], "normal"),
        (campaign()[0], ["tab", "x"], "assisted"),
        ("null_sector", ["tab", "x"], "normal"),
    ],
)
def test_firing_the_lent_barrel_is_an_assist(seat, shelf, level, keys, mode):
    shelf("secret/null_sector", head="tuning = {antimatter_shots = 10}")
    seat.app.progress.fragments = all_fragments()
    seat.choose("Level select", level)
    seat.tap(*keys)
    seat.run_to("Results")
    assert seat.state.player.antimatter == 10 - ("x" in keys)
    assert list(seat.app.progress.records(mode).best_ticks) == [level]


def test_a_fragment_is_not_kept_outside_the_campaign(seat, shelf):
    shelf(campaign()[0], "P.A.X")
    seat.app.show(Play(seat.app, GameSetup(level_factory(campaign()[0]))))
    seat.run_to("Results")
    assert seat.state.taken and not seat.app.progress.fragments
