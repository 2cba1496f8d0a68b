import json
import os
import shutil
import subprocess
import sys
import time

import numpy as np
import pygame
import pytest

from rogue_env.app import gif
from rogue_env.app.descent import todays_seed
from rogue_env.app.playback import Playback, open_replay
from rogue_env.app.screens.descent import offer as cards
from rogue_env.app.screens.descent.play import open_descent, start_descent
from rogue_env.app.script.lines import taunt_pools
from rogue_env.app.storage.descents import Best, Descents, SavedRun
from rogue_env.app.storage.stored import Stored
from rogue_env.env import descent
from rogue_env.env.checksum import checksum
from rogue_env.env.recorder import Recorder
from rogue_env.level.descent import Run, offer
from rogue_env.level.mods import shipped_mods
from rogue_env.view.font import text_width
from rogue_env.view.renderer import Renderer
from tests.app.strolls import stroll
from tests.arena import action

NINE = tuple(name for name in shipped_mods() if name != "springs")[:9]  # it throws one into the pit
RUNNER = """
import sys, pygame
from rogue_env.app import command, shell
from rogue_env.env import descent
from tests.app.strolls import stroll

def draw(app):
    pygame.event.post(pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_RIGHT))

descent.floor_source, shell.App.draw = stroll, draw
sys.argv = ["rogue-play", "--descent", "5"]
command.main()
"""


@pytest.fixture(autouse=True)
def short_floors(monkeypatch):
    monkeypatch.setattr(descent, "floor_source", stroll)


def save_file(folder):
    return Stored(folder / "descent.json", Descents, pytest.fail)


def on_disk(folder):
    return [saved.run for saved in save_file(folder).value.runs]


def leave_on_disk(folder, *runs):
    file = save_file(folder)
    for run in runs:
        file.value.keep(SavedRun(run, hard=False))
    file.save()


def begin(seat, seed=5):
    start_descent(seat.app, seed)
    seat.wait_for("DescentPlay")
    return seat


def clear_floor(seat):
    seat.run_to("Offer")
    seat.wait(cards.DEALT)


def die(seat):
    seat.hold("left")
    seat.wait_for("RunOver")
    seat.hold()
    seat.wait(30)


def test_at_every_tick_the_disk_holds_all_but_the_floor_in_play(seat, tmp_path):
    start_descent(seat.app, 5)
    game, seen = seat.session.game, []
    for tick in range(2000):
        seat.hold("right" if len(game.run.mods) < 2 else "left")
        if seat.screen in ("Offer", "TitleCard") and tick % 9 == 0:
            seat.key("return", True)
            seat.key("return", False)
        seat.wait()
        runs = on_disk(tmp_path)
        assert runs == ([] if seat.state.outcome == "died" else [game.run])
        seen += [(run.floor, len(run.mods)) for run in runs]
        if seat.screen == "RunOver":
            break
    assert list(dict.fromkeys(seen)) == [(1, 0), (2, 0), (2, 1), (3, 1), (3, 2)]
    assert save_file(tmp_path).value.best("normal").floors == 2


def test_a_game_killed_outright_is_taken_up_at_its_offer(sit, tmp_path):
    environment = os.environ | {"ROGUE_HOME": str(tmp_path), "SDL_AUDIODRIVER": "absent"}
    with subprocess.Popen([sys.executable, "-c", RUNNER], env=environment) as game:
        deadline = time.monotonic() + 60
        try:
            while [run.floor for run in on_disk(tmp_path)] != [2]:
                assert game.poll() is None and time.monotonic() < deadline
                time.sleep(0.01)
        finally:
            game.kill()
    seat = sit()
    seat.app.show(open_descent(seat.app, None))
    assert tuple(mod.name for mod in seat.top.mods) == offer(Run(5, 2))
    assert seat.state.player.health == 5


@pytest.mark.parametrize(("way", "place"), [("keys", 0), ("pad", 2), ("mouse", 0), ("", 1)])
def test_a_card_is_taken_and_the_next_floor_starts_at_rest_facing_on(seat, way, place):
    clear_floor(begin(seat))
    name = seat.top.mods[place].name
    if way == "mouse":
        seat.click(cards.CARDS[place].center)
    elif way == "pad":
        seat.tap_pad("dpad_right", "a")
    else:
        seat.tap(*["left"] * bool(way), "return")
    seat.tap("right", "return")  # too late to change one's mind
    seat.wait_for("TitleCard")
    seat.wait_for("DescentPlay")
    seat.wait(2)
    assert [mod.name for mod in seat.session.world.level.mods] == [name]
    assert (seat.state.player.facing, seat.state.player.vx, seat.state.rounds_fired) == (1, 0, 0)


def test_a_jump_pressed_as_the_cards_are_dealt_takes_none(seat):
    begin(seat).run_to("Offer")
    seat.tap("space")
    seat.wait(90)
    assert (seat.screen, seat.session.game.run.mods) == ("Offer", ())


def test_every_card_and_every_line_of_the_offer_fits():
    mods = shipped_mods().values()
    assert max(len(cards.card_lines(text)) for mod in mods for text in (mod.gain, mod.price)) <= 3
    assert max(map(text_width, taunt_pools()["descent_offer"].lines)) < 352


def test_there_is_no_restart_and_leaving_starts_the_floor_again(sit, written):
    seat = begin(sit())
    clear_floor(seat)
    seat.tap("return")
    seat.wait_for("DescentPlay")
    state = seat.state
    seat.hold("r")
    seat.wait(60)
    assert "2/10" in written(seat)
    seat.hold()
    seat.tap("escape", "r")
    assert seat.state is state and not any("start" in row.label for row in seat.top.rows)
    seat.move_to("Main menu")
    assert "start again" in seat.top.row.hint
    seat = sit()
    seat.choose("Descent", "Continue")
    run = seat.session.game.run
    assert (seat.screen, seat.state.tick, run.floor, len(run.mods)) == ("TitleCard", 0, 2, 1)


def test_a_run_left_at_the_offer_adds_no_empty_replay(seat):
    clear_floor(begin(seat))
    for _ in range(2):
        seat.tap("escape")
        seat.choose("Main menu", "Descent", "Continue")
    assert (seat.screen, len(seat.app.attempts.kept())) == ("Offer", 1)


def test_a_floor_does_not_begin_behind_another_window(seat):
    start_descent(seat.app, 5)
    seat.post(pygame.WINDOWFOCUSLOST)
    seat.wait(300)
    assert seat.state.tick == 0


@pytest.mark.parametrize(
    ("first", "second", "mode"),
    [
        ({"hard": True}, {"hard": True}, "hard"),
        ({}, {"hard": True}, "normal"),
        ({"hard": True}, {}, "normal"),
        ({"game_speed": 90}, {}, "assisted"),
        ({"invulnerable": True}, {"hard": True}, "assisted"),
    ],
)
def test_the_terms_are_kept_across_sittings(sit, tmp_path, first, second, mode):
    def sitting(settings):
        seat = sit()
        for name, value in settings.items():
            setattr(seat.app.settings, name, value)
        return seat

    clear_floor(begin(sitting(first)))
    seat = sitting(second)
    start_descent(seat.app, 5)
    seat.wait(cards.DEALT)
    seat.tap("return")
    die(seat)
    assert list(save_file(tmp_path).value.bests) == [mode]


def test_a_win_sets_a_time_and_a_death_is_mourned(sit, tmp_path, written):
    leave_on_disk(tmp_path, Run(5, 10, 8, NINE, ticks=6000, score=900, kills=70))
    seat = begin(sit(), 6)
    die(seat)
    assert seat.app.screens[0].subtitle.text in taunt_pools()["descent_died"].lines
    assert {"RUN OVER", "rogue-play --descent 6"} <= set(written(seat))
    begin(seat).run_to("RunOver")
    seat.wait(60)
    assert {"10/10", "70", "Floors: new best", "Magnet"} <= set(written(seat))
    best = save_file(tmp_path).value.best("normal")
    assert (best.floors, best.ticks, on_disk(tmp_path)) == (10, seat.state.clock, [])
    assert 6000 < best.ticks < 6200
    seat.choose("This seed again")
    assert seat.session.game.run == Run(5)


def test_another_seed_leaves_a_run_alone_and_its_own_seed_asks_first(sit, tmp_path):
    waiting = Run(5, 3, 4, NINE[:2], score=700)
    leave_on_disk(tmp_path, waiting)
    sit().choose("Descent", "Seed of the day")
    assert on_disk(tmp_path) == [Run(todays_seed()), waiting]
    for answer, run in (("Take it up", waiting), ("Start over", Run(5))):
        seat = sit()
        seat.choose("Descent")
        seat.move_to("Seed")
        seat.tap("5", "return")
        seat.choose(answer)
        assert on_disk(tmp_path) == [run, Run(todays_seed())]
    assert save_file(tmp_path).value.best("normal") == Best(2, 700)


def test_an_older_run_can_be_picked_and_abandoned(sit, tmp_path):
    leave_on_disk(tmp_path, Run(1), Run(2))
    seat = sit()
    seat.choose("Descent")
    seat.tap("right")
    seat.choose("Abandon this run", "Keep it", "Abandon this run", "Abandon it")
    assert on_disk(tmp_path) == [Run(2)]
    seat.choose("Abandon this run", "Abandon it")
    assert (on_disk(tmp_path), seat.top.row.label) == ([], "Seed of the day")


def test_two_games_keep_each_others_runs_deaths_and_bests(tmp_path):
    leave_on_disk(tmp_path, Run(1), Run(2), Run(3))
    one, other = save_file(tmp_path), save_file(tmp_path)
    one.value.drop(1)
    one.value.keep(SavedRun(Run(2, 4, mods=NINE[:2])))
    one.value.note("hard", Best(3, 10))
    one.save()
    other.value.keep(SavedRun(Run(2, 2)))
    other.value.keep(SavedRun(Run(4)))
    other.value.note("hard", Best(2, 50))
    other.save()
    one.refresh()
    assert [(run.seed, run.floor) for run in on_disk(tmp_path)] == [(4, 1), (2, 4), (3, 1)]
    assert one.value == other.value and one.value.bests == {"hard": Best(3, 50)}


@pytest.mark.parametrize(
    "run", [{"seed": -1}, {"seed": 1, "floor": 11}, {"seed": 1, "mods": ["x"]}]
)
def test_a_damaged_save_is_kept_aside(sit, tmp_path, run):
    (tmp_path / "descent.json").write_text(json.dumps({"format": 1, "runs": [{"run": run}]}))
    seat = sit()
    seat.choose("Descent")
    assert seat.top.shown is None and (tmp_path / "descent.json.damaged-1").exists()


def test_a_save_of_format_1_is_read(tmp_path):
    shutil.copy("tests/app/descent_format_1.json", tmp_path / "descent.json")
    saved = SavedRun(Run(5, 3, 6, ("drum",), 4000, 900, 12), False, False, 80)
    assert save_file(tmp_path).value == Descents(1, (saved,), {"hard": Best(10, 7000, 50000)})


def test_a_sitting_is_watched_from_the_menu_through_its_floors(sit, tmp_path, written):
    leave_on_disk(tmp_path, Run(5, 2, 8, NINE[:1], ticks=5000))
    seat = begin(sit())
    clear_floor(seat)
    seat.tap("left", "return")
    die(seat)
    seat.choose("Main menu", "Replays")
    seat.wait(20)
    assert "Descent 5, from floor 2" in written(seat)
    seat.tap("return")
    assert "2/10" in written(seat) and not seat.app.notices.pinned
    seat.wait(300)
    assert "3/10" in written(seat) and seat.top.playback.world.state.outcome == "died"
    playback = open_replay(seat.app.attempts.kept()[0].path)
    last = np.asarray(list(gif.pictures(playback, gif.Clip(fps=2)))[-1]).swapaxes(0, 1)
    hud = pygame.surfarray.array3d(Renderer().draw(playback.world))
    assert ((last == hud) | (hud != (240, 244, 255)))[18:40, 33:42].all()


def test_seeking_crosses_floors_whose_ends_cut_a_step_short():
    env = Recorder(descent.DescentEnv(frame_skip=7))
    env.reset(seed=0, options={"run": Run(5, health=8, ticks=99)})
    while env.unwrapped.run.floor < 6:
        assert not env.step(action("right"))[2]
    replay = env.replay()
    playback = Playback(replay)
    assert replay.ticks < 7 * sum(steps for _, steps in replay.actions)
    for tick in (replay.ticks, 1, 130, 60, replay.ticks - 1):
        playback.seek(tick)
        assert checksum(playback.world) == replay.checksums[2 * tick - 2 : 2 * tick]
