"""The kinds of row that a menu is made of."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass

import pygame

from rogue_env.view.font import draw_text, shorten, text_width
from rogue_env.view.palette import ASH, CYAN, DUSK, GREEN, INK, MIST, SLATE, WHITE, Colour

from ..layer import Spot

_TRACK = 80  # pixels
_INSET = 10


@dataclass
class Row:
    label: str
    _: KW_ONLY
    hint: str = ""
    enabled: bool = True
    group: str = ""  # a caption, on the first row of a group
    height: int = 0  # if not the menu's pitch

    def activate(self) -> None:
        pass

    def adjust(self, step: int) -> bool:
        """Left or right. True if that changed anything."""
        return False

    def point(self, spot: Spot, box: pygame.Rect, pressed: bool) -> bool:
        """The mouse is over it. True if that was all there is to a click."""
        return False

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        draw_text(surface, self.label, (box.left + _INSET, text_top(box)), self.colour(chosen))

    def colour(self, chosen: bool) -> Colour:
        return SLATE if not self.enabled else WHITE if chosen else MIST


@dataclass
class Button(Row):
    action: Callable[[], None]
    centred: bool = True

    def activate(self) -> None:
        self.action()

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        if self.centred:
            text = shorten(self.label, box.width - 2 * _INSET)
            draw_text(surface, text, (box.centerx, text_top(box)), self.colour(chosen), "centre")
        else:
            super().draw(surface, box, chosen)
            draw_text(surface, "▶", (box.right - _INSET, text_top(box)), ASH, "right")


@dataclass
class Toggle(Row):
    read: Callable[[], bool]
    write: Callable[[bool], None]

    def activate(self) -> None:
        self.write(not self.read())

    def adjust(self, step: int) -> bool:
        changed = self.read() != (step > 0)
        if changed:
            self.activate()
        return changed

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        super().draw(surface, box, chosen)
        on = self.read()
        slot = pygame.Rect(box.right - _INSET - 17, text_top(box), 17, 7)
        pygame.draw.rect(surface, GREEN if on else ASH, slot, border_radius=3)
        pygame.draw.rect(surface, INK, (slot.x + (10 if on else 1), slot.y + 1, 6, 5), 0, 2)
        words = "On" if on else "Off"
        draw_text(surface, words, (slot.left - 6, slot.y), GREEN if on else MIST, "right")


@dataclass
class Slider(Row):
    values: range
    read: Callable[[], int]
    write: Callable[[int], None]
    describe: Callable[[int], str] = "{}%".format

    def activate(self) -> None:
        if not self.adjust(1):
            self.write(self.values[0])

    def adjust(self, step: int) -> bool:
        beyond = [value for value in self.values[::step] if (value - self.read()) * step > 0]
        if beyond:
            self.write(beyond[0])
        return bool(beyond)

    def point(self, spot: Spot, box: pygame.Rect, pressed: bool) -> bool:
        track = _track(box)
        if pressed and spot[0] > track.left - _INSET:
            share = min(max((spot[0] - track.left) / track.width, 0.0), 1.0)
            value = self.values[round(share * (len(self.values) - 1))]
            if value != self.read():
                self.write(value)
        return True

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        super().draw(surface, box, chosen)
        track, first, last = _track(box), self.values[0], self.values[-1]
        filled = round(track.width * min(1.0, (self.read() - first) / max(1, last - first)))
        surface.fill(INK if chosen else DUSK, track)
        surface.fill(CYAN if chosen else ASH, (*track.topleft, filled, track.height))
        surface.fill(self.colour(chosen), (track.left + filled - 1, track.top - 2, 3, 7))
        at = track.left - 8, text_top(box)
        draw_text(surface, self.describe(self.read()), at, self.colour(chosen), "right")


@dataclass
class Choice(Row):
    options: Sequence[str]
    place: int = 0

    @property
    def value(self) -> str:
        return self.options[self.place]

    def activate(self) -> None:
        self.adjust(1)

    def adjust(self, step: int) -> bool:
        self.place = (self.place + step) % len(self.options)
        return True

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        super().draw(surface, box, chosen)
        _draw_value(surface, box, self.value, chosen)


@dataclass
class Number(Row):
    """Typed in, or stepped with left and right."""

    values: range
    value: int
    step: int = 1
    unit: str = ""
    typing: bool = False  # if not, the first digit takes the place of the whole number

    def type(self, key: str) -> bool:
        """False for a key that has no part in a number. One too large stops at the largest."""
        digit = key.removeprefix("kp").removeprefix("_")
        if key in ("backspace", "delete"):
            self.value //= 10
        elif digit.isdigit():
            self.value = min(self.value * 10 * self.typing + int(digit), self.values[-1])
        else:
            return False
        self.typing = True
        return True

    def activate(self) -> None:
        if not self.adjust(1):
            self.value = self.values[0]

    def adjust(self, step: int) -> bool:
        before = self.value
        self.value = min(max(before + step * self.step, self.values[0]), self.values[-1])
        return self.value != before

    def draw(self, surface: pygame.Surface, box: pygame.Rect, chosen: bool) -> None:
        super().draw(surface, box, chosen)
        _draw_value(surface, box, f"{self.value}{'_' * self.typing}{self.unit}", chosen)


def _draw_value(surface: pygame.Surface, box: pygame.Rect, text: str, chosen: bool) -> None:
    right, top, text = box.right - _INSET, text_top(box), shorten(text, box.width * 3 // 5)
    draw_text(surface, text, (right - 11, top), CYAN if chosen else MIST, "right")
    if chosen:
        draw_text(surface, "←", (right - 15 - text_width(text), top), ASH, "right")
        draw_text(surface, "→", (right, top), ASH, "right")


def text_top(box: pygame.Rect) -> int:
    return box.top + (box.height - 7) // 2


def _track(box: pygame.Rect) -> pygame.Rect:
    return pygame.Rect(box.right - _INSET - _TRACK, text_top(box) + 2, _TRACK, 3)
