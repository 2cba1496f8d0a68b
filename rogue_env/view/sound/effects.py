"""The channels that play effects, and the limiter that keeps their sum from clipping."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pygame

from .recordings import EFFECTS_PEAK, RATE, decode, to_sound

_BLOCK = 480  # samples
_LATENCY = 0.04  # seconds by which the mixer may be behind the clock


@dataclass(frozen=True)
class _Effect:
    sound: pygame.mixer.Sound
    peaks: list[float]  # the highest sample still to come, from each block on


@dataclass
class _Playing:
    effect: _Effect
    since: float
    left: float
    right: float

    def peak(self, now: float) -> float:
        block = int(max(0.0, now - self.since - _LATENCY) * RATE / _BLOCK)
        peaks = self.effect.peaks
        return peaks[block] * max(self.left, self.right) if block < len(peaks) else 0.0


class SoundEffects:
    def __init__(
        self, channels: Sequence[pygame.mixer.Channel], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.volume = 1.0
        self._channels, self._clock = channels, clock
        self._loaded: dict[str, _Effect] = {}
        self._playing: dict[int, _Playing] = {}

    def load(self, path: Path) -> None:
        """Meant for another thread. Until an effect has been loaded, it is silent."""
        samples = decode(path)
        blocks = np.maximum.reduceat(np.abs(samples[:, 0]), range(0, len(samples), _BLOCK))
        peaks = np.maximum.accumulate(blocks[::-1])[::-1]
        self._loaded[path.stem] = _Effect(to_sound(samples), peaks.tolist())

    def play(self, names: Sequence[str], left: float = 1.0, right: float = 1.0) -> None:
        """Plays the first of `names` that exists."""
        effect = next((self._loaded[name] for name in names if name in self._loaded), None)
        if not effect or not self.volume * max(left, right):
            return
        now = self._clock()
        peaks = {slot: playing.peak(now) for slot, playing in self._playing.items()}
        slot = min(range(len(self._channels)), key=lambda slot: peaks.get(slot, -1.0))
        peaks.pop(slot, None)
        new = _Playing(effect, now, left * self.volume, right * self.volume)
        # The newcomer gives way by its share, and those already sounding by theirs.
        scale = min(1.0, EFFECTS_PEAK / (sum(peaks.values()) + new.peak(now)))
        if scale < 1:
            for other in peaks:
                self._turn_down(other, scale)
        self._playing[slot] = new
        # Starting a channel resets it to full volume, so the sound is muted for that instant.
        effect.sound.set_volume(0.0)
        self._channels[slot].play(effect.sound)
        self._turn_down(slot, scale)
        effect.sound.set_volume(1.0)

    def stop(self) -> None:
        for slot in self._playing:
            self._channels[slot].stop()
        self._playing.clear()

    def _turn_down(self, slot: int, scale: float) -> None:
        playing = self._playing[slot]
        playing.left *= scale
        playing.right *= scale
        self._channels[slot].set_volume(playing.left, playing.right)
