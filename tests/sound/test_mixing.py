"""The faders and the limiter, on channels that record what they are told."""

import random
from concurrent.futures import Future

import numpy as np
import pygame
import pytest

from rogue_env.view.sound import music
from rogue_env.view.sound.effects import SoundEffects
from rogue_env.view.sound.recordings import DUCKED, EFFECTS, EFFECTS_PEAK, RATE


class Channel:
    def __init__(self):
        self.sound, self.volume, self.position = None, (1.0,), 0

    def play(self, sound, loops=0):
        self.sound, self.volume, self.position = sound, (1.0,), 0

    def stop(self):
        self.sound = None

    def set_volume(self, *volume):
        self.volume = volume

    def render(self, count):
        block = np.zeros((count, 2))
        if self.sound:
            part = pygame.sndarray.samples(self.sound)[self.position : self.position + count]
            block[: len(part)] = part / 32768 * self.volume
            self.position += count
        return block


class AtOnce:
    def submit(self, job, *arguments):
        future = Future()
        future.set_result(job(*arguments))
        return future


@pytest.fixture(autouse=True)
def mixer():
    pygame.mixer.quit()
    pygame.mixer.init(RATE, -16, 2, allowedchanges=0)
    yield
    pygame.mixer.quit()


@pytest.mark.parametrize("names", [["blast"], [path.stem for path in sorted(EFFECTS.iterdir())]])
def test_no_pile_of_effects_goes_over_their_share(names):
    channels, frame, stream, peaks = [Channel() for _ in range(13)], 0, random.Random(0), []
    effects = SoundEffects(channels, clock=lambda: frame / 60)
    for name in names:
        effects.load(EFFECTS / f"{name}.ogg")
    while (frame := frame + 1) < 900:
        for _ in range(stream.choice([0] * 12 + [1, 1, 2, 20])):
            effects.play([stream.choice(names)])
        peaks.append(np.abs(sum(channel.render(RATE // 60) for channel in channels)).max())
    assert 0.7 * EFFECTS_PEAK < max(peaks) <= EFFECTS_PEAK + 1e-6


def test_a_lone_effect_is_not_turned_down():
    channel = Channel()
    effects = SoundEffects([channel])
    effects.load(EFFECTS / "blast.ogg")
    effects.volume = 0.5
    effects.play(["no_such_blast", "blast"], 1.0, 0.4)
    assert channel.volume == (0.5, 0.2)


def test_music_fades_in_rises_ducks_and_changes(monkeypatch):
    monkeypatch.setattr(music, "decode_loop", lambda path: np.zeros((64, 2), np.float32))
    channels = [Channel(), Channel()]
    player = music.Music(channels, AtOnce())

    def after(seconds, duck=False):
        for _ in range(round(seconds * 50)):
            player.advance(0.02, duck)
        return [channel.volume[0] for channel in channels]

    player.choose("streets")
    assert 0 < after(0.2)[0] < 1
    assert after(1) == [1, 0]
    player.rush = 1.0
    assert after(1) == [1, 1]
    assert after(0.1, duck=True) == [DUCKED, DUCKED] and player.is_ducked
    assert after(1) == [1, 1]
    streets = channels[0].sound
    player.choose("streets")
    assert after(1) == [1, 1] and channels[0].sound is streets
    player.choose("menu")
    assert after(0.2)[0] < 1 and channels[0].sound is streets
    assert after(1)[0] == 1 and channels[0].sound is not streets and channels[1].sound is None
