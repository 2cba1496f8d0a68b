"""The pause menu's pages: the mods in force, and the moves that the level grants."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pygame

from rogue_env.level.mods import Mod
from rogue_env.sim.world import World
from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import LINE_HEIGHT, draw_text, text_width, wrap
from rogue_env.view.options import Options
from rogue_env.view.overlay.mods import mod_icon
from rogue_env.view.palette import (
    ASH,
    CYAN,
    DUSK,
    GREEN,
    MIST,
    ORANGE,
    PINK,
    VIOLET,
    WHITE,
    YELLOW,
    Colour,
)
from rogue_env.view.sprites import draw_centred, icon

from ..layer import Spot
from .moves import Move, moves_in

_NAMES, _MOVE_WORDS, _MOD_WORDS = 22, 66, 76  # pixels from the panel's left edge
_HEAD, _GAP = 22, 4
_MOST_LINES = 7  # of a gain or a price, so that any mod fits a page
_MOST_TABS = 5


class Entry(NamedTuple):
    picture: pygame.Surface
    name: list[str]
    indent: int
    lines: list[tuple[str, Colour]]

    @property
    def height(self) -> int:
        return max(len(self.name), len(self.lines)) * LINE_HEIGHT + _GAP


class Page(NamedTuple):
    title: str
    entries: list[Entry]


class Handbook:
    def __init__(self, area: pygame.Rect, world: World, options: Options) -> None:
        self._area, self._world, self._options = area, world, options
        self.place = 0

    @property
    def pages(self) -> list[Page]:
        """Laid out anew each time, since the keys that they name can change."""
        return [
            *self._paged("MODS", map(self._mod, self._world.level.mods)),
            *self._paged("MOVES", map(self._move, moves_in(self._world))),
        ]

    def tab_at(self, spot: Spot) -> int | None:
        tabs = self._tabs(self.pages)
        return next((place for place, tab in tabs if tab.inflate(8, 8).collidepoint(spot)), None)

    def draw(self, surface: pygame.Surface) -> None:
        area, pages = self._area, self.pages
        self.place = min(self.place, len(pages) - 1)
        entries = pages[self.place].entries
        height = _HEAD + sum(entry.height for entry in entries)
        draw_panel(surface, (*area.topleft, area.width, height), VIOLET)
        for place, tab in self._tabs(pages):
            draw_text(
                surface, pages[place].title, tab.topleft, PINK if place == self.place else ASH
            )
        top = area.top + _HEAD
        for entry in entries:
            surface.fill(DUSK, (area.left + 8, top - 4, area.width - 16, 1))
            draw_centred(surface, entry.picture, (area.left + 13, top + 3))
            draw_text(surface, "\n".join(entry.name), (area.left + _NAMES, top), WHITE)
            for number, (line, colour) in enumerate(entry.lines):
                at = area.left + entry.indent, top + LINE_HEIGHT * number
                _draw_with_keys(surface, line, at, colour)
            top += entry.height

    def _tabs(self, pages: list[Page]) -> Iterator[tuple[int, pygame.Rect]]:
        left, first = self._area.left + 9, max(0, self.place + 1 - _MOST_TABS)
        for place, page in enumerate(pages[first : first + _MOST_TABS], first):
            yield place, pygame.Rect(left, self._area.top + 7, text_width(page.title), 7)
            left += text_width(page.title) + 14

    def _paged(self, title: str, entries: Iterable[Entry]) -> list[Page]:
        pages: list[Page] = []
        room = 0
        for entry in entries:
            if entry.height > room:
                pages.append(Page(f"{title} {len(pages) + 1}" if pages else title, []))
                room = self._area.height - _HEAD
            pages[-1].entries.append(entry)
            room -= entry.height
        return pages

    def _move(self, move: Move) -> Entry:
        lines = self._wrapped(move.words, _MOVE_WORDS, MIST)
        return Entry(icon(move.icon, CYAN), [move.name], _MOVE_WORDS, lines)

    def _mod(self, mod: Mod) -> Entry:
        gain = self._wrapped(mod.gain, _MOD_WORDS, GREEN)
        price = self._wrapped(mod.price, _MOD_WORDS, ORANGE)
        name = wrap(mod.title, _MOD_WORDS - _NAMES - 4)[:_MOST_LINES]
        return Entry(mod_icon(mod.name), name, _MOD_WORDS, [*gain, *price])

    def _wrapped(self, text: str, indent: int, colour: Colour) -> list[tuple[str, Colour]]:
        lines = wrap(self._options.name_keys(text), self._area.width - indent - 6)
        return [(line, colour) for line in lines[:_MOST_LINES]]


def _draw_with_keys(surface: pygame.Surface, line: str, at: Spot, colour: Colour) -> None:
    """The keys are picked out by drawing ever shorter beginnings of the line over each other."""
    draw_text(surface, line, at, colour)
    for end in reversed(range(len(line))):
        if line[end] == "]":
            draw_text(surface, line[: end + 1], at, YELLOW)
        elif line[end] == "[":
            draw_text(surface, line[:end], at, colour)
