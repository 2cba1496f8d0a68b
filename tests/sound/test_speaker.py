import subprocess
import sys
import threading
import time

import pygame
import pytest

from rogue_env.app.script.lines import dialogue_after
from rogue_env.view.sound.effects import SoundEffects
from rogue_env.view.sound.speaker import Speaker
from tests.arena import lane

LINE = dialogue_after("0_way_in")[0].text
VOICE, TRACK, RUSH = range(3)


@pytest.fixture
def speaker():
    opened = Speaker()
    yield opened
    opened.close()


def eventually(condition):
    for _ in range(3000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def play(speaker, game, buttons, steps):
    for _ in range(steps):
        game.step(buttons)
        speaker.hear(game.world, game.env.unwrapped.events)


def test_music_plays_in_two_layers_and_ducks_under_speech(speaker):
    voice, track, rush = map(pygame.mixer.Channel, (VOICE, TRACK, RUSH))
    speaker.play_music("streets")
    assert eventually(lambda: rush.get_busy() and track.get_volume() == 1)
    assert rush.get_volume() == 0
    assert speaker.say(LINE) > 2
    assert eventually(voice.get_busy)
    assert track.get_volume() < 0.5
    speaker.hush()
    assert not voice.get_busy()
    assert eventually(lambda: track.get_volume() == 1)


def test_an_edited_line_has_no_recording(speaker):
    assert speaker.say(LINE + "?") == 0.0


def test_play_is_heard(speaker, monkeypatch):
    heard = []
    monkeypatch.setattr(SoundEffects, "play", lambda self, names, *ears: heard.append(names[0]))
    game = lane("#P.S...........#.X")
    for buttons, steps in (("right", 40), ("fire", 60), ("recall", 5), ("jump", 60)):
        play(speaker, game, buttons, steps)
    assert {"step_1", "step_2", "barrel", "lost_buried", "recall", "jump"} <= set(heard)
    assert heard.count("fire_scatter") == 1


def test_with_no_audio_device_it_is_silent_and_works(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-at-all")
    speaker = Speaker()
    assert pygame.mixer.get_init() is None
    speaker.set_volumes(1, 0.5, 0)
    speaker.play_music("menu")
    speaker.effect("menu_move")
    play(speaker, lane("#P...M.X"), "right fire", 20)
    assert speaker.say(LINE) > 2
    speaker.pause(True)
    speaker.hush()
    speaker.close()


def test_a_program_that_ends_without_closing_it_ends_quietly():
    program = "from rogue_env.view.sound.speaker import Speaker; Speaker().play_music('menu')"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (ended.returncode, ended.stderr) == (0, "")


def test_no_thread_outlives_the_mixer():
    Speaker().play_music("menu")
    Speaker().play_music("core")
    pygame.quit()
    assert [t.name for t in threading.enumerate() if t.name.startswith("sound-")] == []
