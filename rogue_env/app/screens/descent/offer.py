"""Between two floors: PULSE offers three mods."""

import math
from collections.abc import Callable, Sequence

import pygame

from rogue_env.level.descent import Run
from rogue_env.level.mods import Mod, shipped_mods
from rogue_env.view.chrome import draw_panel, portrait
from rogue_env.view.font import LINE_HEIGHT, draw_text, wrap
from rogue_env.view.light import glow
from rogue_env.view.overlay.mods import PITCH, mod_icon
from rogue_env.view.palette import (
    ASH,
    CYAN,
    DUSK,
    GREEN,
    INK,
    MIST,
    ORANGE,
    PINK,
    PLUM,
    SLATE,
    WHITE,
    YELLOW,
    Colour,
    mix,
)
from rogue_env.view.sprites import draw_centred
from rogue_env.view.wording import minutes

from ...controls.commands import Command
from ...layer import Spot
from ...shell import App
from ..dressing import BACK, CONFIRM, HEIGHT, draw_heading, draw_key_hints, ease, veil
from ..menu import MenuScreen
from ..rows import Button
from ..screen import Screen
from .figures import draw_health, draw_owned
from .shaft import draw_gauge, draw_shaft

_SPEECH = pygame.Rect(56, 6, 418, 52)
_STATUS = pygame.Rect(56, 226, 330, 21)
_LEAVE = pygame.Rect(390, 226, 84, 21)
CARDS = [pygame.Rect(56 + 141 * place, 68, 136, 152) for place in range(3)]
_DEAL, _FLIGHT = 8, 16  # ticks between two cards, and for each to arrive
DEALT = 3 * _DEAL + _FLIGHT  # until then nothing is taken: jump is also the key that confirms
TAKING = 36


class Offer(Screen):
    """`take` is called with a card's place as soon as it is chosen, and `then` a moment later."""

    def __init__(
        self,
        app: App,
        run: Run,
        names: Sequence[str],
        max_health: int,
        take: Callable[[int], None],
        then: Callable[[], None],
    ) -> None:
        super().__init__(app)
        self._run, self._max_health, self._take, self._then = run, max_health, take, then
        self.mods = [shipped_mods()[name] for name in names]
        self.chosen, self._on_leave = 1, False
        self._taken_at: int | None = None
        self._lifts = [0.0] * len(self.mods)
        self._line = app.taunter.interject("descent_offer")
        self._voiced_until = app.clock + round(60 * app.speaker.say(self._line.text))

    def enter(self) -> None:
        self.app.speaker.play_music("menu")

    def leave(self) -> None:
        self.app.speaker.hush()

    def command(self, command: Command) -> None:
        if self._taken_at is not None:
            return
        if command in ("left", "right"):
            step = 0 if self._on_leave else 1 if command == "right" else -1
            self._choose((self.chosen + step) % len(self.mods), False)
        elif command in ("up", "down"):
            self._choose(self.chosen, command == "down")
        elif command == "back" or (command == "confirm" and self._on_leave):
            self.app.speaker.effect("menu_back")
            self.app.push(Leaving(self.app))
        elif command == "confirm" and self.age >= DEALT:
            self._taken_at = self.age
            self._take(self.chosen)
            self.app.speaker.effect("mod_taken")

    def point(self, spot: Spot, dragging: bool) -> None:
        self._choose_at(spot)

    def click(self, spot: Spot) -> None:
        if self._choose_at(spot):
            self.command("confirm")

    def tick(self) -> None:
        if self.age in range(_DEAL, 3 * _DEAL + 1, _DEAL):
            self.app.speaker.effect("card_dealt")
        for place, lift in enumerate(self._lifts):
            self._lifts[place] += 0.3 * ((place == self.chosen and not self._on_leave) - lift)
        if self._taken_at is not None and self.age - self._taken_at >= TAKING:
            self._then()

    def draw(self, surface: pygame.Surface) -> None:
        app, run = self.app, self._run
        draw_shaft(surface, app.clock * 0.6, run.floor)
        draw_gauge(surface, run.floor - 1 + 0.5 * ease(self.age, 60), app.clock)
        self._draw_speech(surface)
        for place, mod in enumerate(self.mods):
            self._draw_card(surface, place, mod)
        draw_panel(surface, _STATUS, SLATE)
        draw_health(surface, run.health, self._max_health, (_STATUS.x + 6, _STATUS.y + 7))
        draw_owned(surface, run.mods, _STATUS.x + 128, _STATUS.y + 4)
        at = _STATUS.right - 8, _STATUS.y + 7
        draw_text(surface, minutes(run.ticks), at, MIST, "right")
        draw_panel(surface, _LEAVE, CYAN if self._on_leave else SLATE)
        at = _LEAVE.centerx, _LEAVE.y + 7
        draw_text(surface, "Leave for now", at, WHITE if self._on_leave else MIST, "centre")
        confirm = CONFIRM[app.device], "Select" if self._on_leave else "Take"
        draw_key_hints(surface, ("← →", "Choose"), confirm, (BACK[app.device], "Leave"))

    def _choose_at(self, spot: Spot) -> bool:
        place = pygame.Rect(spot, (1, 1)).collidelist([*CARDS, _LEAVE])
        if place >= 0 and self._taken_at is None:
            on_leave = place == len(CARDS)
            self._choose(self.chosen if on_leave else place, on_leave)
        return place >= 0

    def _choose(self, place: int, on_leave: bool) -> None:
        if (place, on_leave) != (self.chosen, self._on_leave):
            self.chosen, self._on_leave = place, on_leave
            self.app.speaker.effect("menu_move")

    def _draw_speech(self, surface: pygame.Surface) -> None:
        clock, left = self.app.clock, _SPEECH.x + 60
        draw_panel(surface, _SPEECH, PINK)
        face = portrait("pulse", clock, clock < self._voiced_until)
        surface.blit(face, (_SPEECH.x + 5, _SPEECH.y + 2))
        draw_text(
            surface, f"FLOOR {self._run.floor - 1} CLEAR", (left, _SPEECH.y + 9), GREEN, scale=2
        )
        at = _SPEECH.right - 10, _SPEECH.y + 13
        draw_text(surface, "Take one. It stays for the whole run.", at, ASH, "right")
        typed = self._line.text[: self.age]
        draw_text(surface, typed, (left, _SPEECH.y + 33), mix(WHITE, PINK, 0.25))

    def _draw_card(self, surface: pygame.Surface, place: int, mod: Mod) -> None:
        lift, arrival = self._lifts[place], ease(self.age - _DEAL * (place + 1), _FLIGHT)
        since = 0 if self._taken_at is None else self.age - self._taken_at
        if place != self.chosen:  # those that are not taken fall down the shaft
            arrival -= (since / 18) ** 2
        box = CARDS[place].move(0, round(HEIGHT * (1 - arrival) - 5 * lift))
        accent = GREEN if since and place == self.chosen else YELLOW if lift > 0.5 else SLATE
        draw_panel(surface, box, accent)
        if lift > 0.5:
            pygame.draw.rect(surface, accent, box.inflate(-4, -4), 1, border_radius=2)
        middle = box.centerx, box.y + 25 + round(lift * 1.4 * math.sin(self.app.clock / 14))
        glow(surface, middle, PINK, 34, 0.15 + 0.3 * lift)
        draw_centred(surface, pygame.transform.scale_by(mod_icon(mod.name), 3), middle)
        if since and place == self.chosen:
            ring = mix(GREEN, INK, round(since / TAKING, 1))
            pygame.draw.circle(surface, ring, middle, PITCH + 50 * ease(since, TAKING), 1)
        title = mix(MIST, WHITE, round(lift, 1))
        surface.fill(mix(DUSK, PLUM, round(lift, 1)), (box.x + 6, box.y + 48, box.width - 12, 13))
        draw_text(surface, mod.title.upper(), (box.centerx, box.y + 51), WHITE, "centre")
        _draw_term(surface, box, box.y + 69, "GAIN", mod.gain, GREEN, title)
        _draw_term(surface, box, box.y + 112, "PRICE", mod.price, ORANGE, title)


def card_lines(text: str) -> list[str]:
    """A card has room for three."""
    return wrap(text, CARDS[0].width - 12)


def _draw_term(
    surface: pygame.Surface,
    box: pygame.Rect,
    top: int,
    caption: str,
    text: str,
    colour: Colour,
    ink: Colour,
) -> None:
    for left in (box.x + 8, box.centerx + 18):
        surface.fill(DUSK, (left, top, box.width // 2 - 26, 1))
    draw_text(surface, caption, (box.centerx, top - 3), colour, "centre")
    at = box.centerx, top + LINE_HEIGHT - 2
    draw_text(surface, "\n".join(card_lines(text)), at, mix(ink, colour, 0.3), "centre")


class Leaving(MenuScreen):
    opaque = False
    top = 130

    def __init__(self, app: App) -> None:
        rows = [
            Button("Back to the offer", app.pop),
            Button("Main menu", app.go_home),
            Button("Quit the game", app.quit),
        ]
        super().__init__(app, rows)

    def draw(self, surface: pygame.Surface) -> None:
        veil(surface, 1.0, (30, 28, 50))
        draw_heading(surface, "RUN SAVED", 78, self.age)
        words = "The same three mods will be waiting."
        draw_text(surface, words, (self.middle, 104), WHITE, "centre", outline=INK)
        self.draw_menu(surface)
