"""The mixing desk: the open audio device, and the threads that keep slow work out of the frame."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pygame

from .effects import SoundEffects
from .music import Music
from .recordings import EFFECTS, RATE, decode, to_sound

_BUFFER = 512  # samples
_EFFECT_CHANNELS = 13
_BEAT = 0.02  # seconds between moves of the faders


class Desk:
    """Raises `pygame.error` if there is no audio device."""

    def __init__(self) -> None:
        # `pygame.init` may have opened it in another format. With no changes allowed, SDL
        # converts to whatever the device wants.
        pygame.mixer.quit()
        pygame.mixer.init(RATE, -16, 2, _BUFFER, allowedchanges=0)
        pygame.mixer.set_num_channels(3 + _EFFECT_CHANNELS)
        self._voice, *channels = map(pygame.mixer.Channel, range(3 + _EFFECT_CHANNELS))
        # Music has a loader of its own, so that neither it nor speech waits for the other.
        self._loader = ThreadPoolExecutor(1, "sound-loader")
        self._music_loader = ThreadPoolExecutor(1, "sound-music-loader")
        self.music = Music(channels[:2], self._music_loader)
        self.effects = SoundEffects(channels[2:])
        self.voice_volume = 1.0
        for path in sorted(EFFECTS.glob("*.ogg"), key=lambda path: "menu" not in path.stem):
            self._loader.submit(self.effects.load, path)
        self._line: Future[pygame.mixer.Sound] | None = None  # asked for, but not yet begun
        self._paused = False
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._faders = threading.Thread(target=self._run, name="sound-faders", daemon=True)
        self._faders.start()

    def speak(self, recording: Path) -> None:
        with self._lock:
            self._voice.stop()
            self._line = self._loader.submit(lambda: to_sound(decode(recording)))

    def hush(self) -> None:
        with self._lock:
            self._voice.stop()
            self._line = None

    def pause(self, paused: bool) -> None:
        """Speech waits, effects end, and the music plays on quietly."""
        with self._lock:
            if paused and not self._paused:
                self._voice.pause()
                self.effects.stop()
            elif not paused:
                self._voice.unpause()
            self._paused = paused

    def close(self) -> None:
        self._closing.set()
        self._faders.join()
        self._loader.shutdown(cancel_futures=True)
        self._music_loader.shutdown(cancel_futures=True)
        pygame.mixer.quit()

    def _run(self) -> None:
        while not self._closing.wait(_BEAT):
            with self._lock:
                speaking = bool(self._line) or self._voice.get_busy()
            self.music.advance(_BEAT, self._paused or (speaking and self.voice_volume > 0))
            with self._lock:
                self._move_voice()

    def _move_voice(self) -> None:
        has_room = self.music.is_ducked or not self.voice_volume
        if self._line and self._line.done() and has_room and not self._paused:
            line, self._line = self._line, None
            self._voice.play(line.result())
        self._voice.set_volume(self.voice_volume)
