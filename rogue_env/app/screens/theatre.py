"""Watching a replay."""

import pygame

from rogue_env.level.units import TICK_RATE
from rogue_env.view.font import draw_text, shorten
from rogue_env.view.palette import CYAN, GREEN, INK, MIST, PINK, RED, SLATE, WHITE, YELLOW

from ..controls.commands import Command
from ..layer import Spot
from ..playback import Playback
from ..shell import App
from ..wording import clock_time, duel_verdict
from .dressing import BACK, CONFIRM, HEIGHT, WIDTH, draw_key_hints
from .screen import Screen

_SPEEDS = (0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0)
_LEAP = 3 * TICK_RATE
_STRIP = pygame.Rect(0, HEIGHT - 32, WIDTH, 15)
_BAR = pygame.Rect(140, _STRIP.top + 6, 220, 3)
_SPEED = pygame.Rect(16, _STRIP.top, 36, _STRIP.height)
_MARKS = {"Killed": GREEN, "RoundLost": YELLOW, "Died": RED, "CheckpointReached": CYAN, "Won": PINK}
_LINGER = 40  # ticks for a death to play out before the retry, or a floor's end before the next


class Theatre(Screen):
    def __init__(self, app: App, playback: Playback) -> None:
        super().__init__(app)
        self.playback, self.paused, self.pace = playback, False, 1.0
        self._owed, self._lingered = 0.0, 0
        self._marks = {
            (self._bar_x(tick), colour)
            for event in playback.replay.events
            if (colour := _MARKS.get(str(event.get("type"))))
            and isinstance(tick := event.get("tick"), int)
        }

    def enter(self) -> None:
        self.app.notices.pinned = self.playback.warning()
        self.app.renderer.options.bottom_is_covered = True

    def leave(self) -> None:
        self.app.notices.pinned = ""
        self.app.renderer.options.bottom_is_covered = False

    @property
    def _from_menu(self) -> bool:
        return len(self.app.screens) > 1

    def command(self, command: Command) -> None:
        playback = self.playback
        if command == "back" and self._from_menu:
            self.app.pop()
        elif command == "back":
            self.app.quit()
        elif command == "restart" or (command == "confirm" and playback.ended):
            playback.seek(0)
            self.paused = False
        elif command == "confirm":
            self.paused = not self.paused
        elif command in ("up", "down"):
            place = _SPEEDS.index(self.pace) + (1 if command == "up" else -1)
            self.pace = _SPEEDS[min(max(place, 0), len(_SPEEDS) - 1)]
        elif command == "right" and self.paused:
            self._step()
        else:
            stride = 1 if self.paused else _LEAP
            playback.seek(playback.tick + (stride if command == "right" else -stride))

    def point(self, spot: Spot, dragging: bool) -> None:
        if dragging and _BAR.inflate(12, 14).collidepoint(spot):
            self.playback.seek(round((spot[0] - _BAR.left) / _BAR.width * self.playback.length))

    def click(self, spot: Spot) -> None:
        if _BAR.inflate(12, 14).collidepoint(spot):
            self.point(spot, dragging=True)
        elif _SPEED.collidepoint(spot):
            self.pace = _SPEEDS[(_SPEEDS.index(self.pace) + 1) % len(_SPEEDS)]
        else:
            self.command("confirm")

    def interrupt(self) -> None:
        self.paused = True

    def tick(self) -> None:
        self.app.speaker.play_music(self.playback.world.level.theme)
        self._owed += 0 if self.paused else self.pace
        while self._owed >= 1:
            self._owed -= 1
            self._step()

    def draw(self, surface: pygame.Surface) -> None:
        app, playback, replay = self.app, self.playback, self.playback.replay
        surface.blit(app.renderer.draw(playback.world))
        surface.fill(INK, _STRIP)
        top = _STRIP.top + 4
        if self.paused or playback.ended:
            surface.fill(YELLOW, (7, top, 2, 7))
            surface.fill(YELLOW, (11, top, 2, 7))
        else:
            draw_text(surface, "▶", (8, top), CYAN)
        draw_text(surface, f"{self.pace:g}x", (20, top), WHITE)
        times = f"{clock_time(playback.tick)} / {clock_time(playback.length)}"
        draw_text(surface, times, (_BAR.left - 8, top), MIST, "right")
        surface.fill(SLATE, _BAR)
        head = self._bar_x(playback.tick)
        surface.fill(CYAN, (*_BAR.topleft, head - _BAR.left, _BAR.height))
        for x, colour in self._marks:
            surface.fill(colour, (x, _BAR.top - 4, 1, 3))
        surface.fill(WHITE, (head - 1, _BAR.top - 2, 3, 7))
        about = f"tick {playback.tick}" if self.paused else replay.player
        if playback.ended:
            about = duel_verdict(replay) or replay.outcome.replace("_", " ")
        draw_text(surface, shorten(about, 104), (_BAR.right + 8, top), MIST)
        draw_key_hints(
            surface,
            (CONFIRM[app.device], "Play" if self.paused or playback.ended else "Pause"),
            ("← →", "Step" if self.paused else "Skip"),
            ("↑ ↓", "Speed"),
            (app.key_names["restart"], "Rewind"),
            (BACK[app.device], "Back" if self._from_menu else "Quit"),
        )

    def _step(self) -> None:
        playback, renderer = self.playback, self.app.renderer
        is_over = playback.world.state.outcome != "playing"
        self._lingered = self._lingered + 1 if is_over else 0
        if playback.ended or (is_over and self._lingered < _LINGER and not self.paused):
            renderer.linger(playback.world)
            return
        events = playback.step()
        renderer.hear(playback.world, events)
        renderer.take_hit_stop()
        if self.pace <= 2:
            self.app.speaker.hear(playback.world, events)

    def _bar_x(self, tick: int) -> int:
        length = max(1, self.playback.length)
        return _BAR.left + _BAR.width * min(max(tick, 0), length) // length
