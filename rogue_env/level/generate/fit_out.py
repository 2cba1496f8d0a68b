"""Puts the things and tables of set pieces into a draft, and fills their hatches."""

import re
from collections import defaultdict
from collections.abc import Collection
from random import Random
from typing import Any

from ..errors import LevelError
from . import dial
from .dial import between
from .draft import Draft
from .rooms import FITTINGS, PIT, Fittings
from .set_pieces import MARKER_KEYS

_FITTING = re.compile(f"[{FITTINGS}]")
_OPPOSITE = {"left": "right", "right": "left"}
_POSTED = "rsglwB"
_MOST_OF_A_KIND = 2  # in one lock-in, of any but thugs


class Fitter:
    def __init__(
        self, draft: Draft, difficulty: float, skills: Collection[str], random: Random
    ) -> None:
        self._draft, self._difficulty, self._random = draft, difficulty, random
        self._can_stun = "kick" in skills
        self.enemies = 0  # that it has posted or put in hatches, and that stay dead

    def fit_out(self, left_out: str) -> None:
        """`left_out` are characters of the legend that are not to be placed."""
        for index, plot in enumerate(self._draft.canvas.plots):
            if fittings := plot.pick.room.fittings:
                self._fit(index, fittings, left_out)

    def _fit(self, index: int, fittings: Fittings, left_out: str) -> None:
        draft, canvas = self._draft, self._draft.canvas
        cells: dict[str, list[int]] = defaultdict(list)
        for char, run in canvas.find(index, _FITTING):
            cells[char] += run
        if PIT in cells and not canvas.is_lowest(index):
            raise LevelError("a pit would run through another room")
        for cell in cells.pop(PIT, ()):
            canvas.dig(cell)
        for char, thing in fittings.things.items():
            places = cells.pop(char)
            draft.put(thing, [] if thing in left_out else places)
            self.enemies += len(places) * (thing in _POSTED)
        unfilled = [t["at"] for t in fittings.tables.get("hatch", ()) if "waves" not in t]
        self._fill([cell for char in unfilled for cell in cells.pop(char)], fittings.sends)
        markers = {ord(char): draft.mark(places) for char, places in cells.items()}
        for name, group in fittings.tables.items():
            for table in group:
                if table.get("at") not in unfilled:
                    draft.add(name, **_placed(name, table, markers, canvas.plots[index].mirrored))
                    if name == "enemy" and not table.get("returns"):
                        self.enemies += len(cells[table["at"]])

    def _fill(self, hatches: list[int], allowed: str) -> None:
        """A wave is shared out among the hatches, and the last is never the smallest."""
        if not hatches:
            return
        draw, dialled = self._random.random, self._difficulty
        size = int(between(dial.LOCK_IN_SIZE, dialled) + draw())
        count = max(2, round(size / between(dial.WAVE_SIZE, dialled)))
        waves, letters = [[""] * count for _ in hatches], ""
        first = int(draw() * len(hatches))
        for number in range(size):
            wave = count - 1 - (size - 1 - number) * count // size
            letters += self._reinforcement(allowed, letters)
            waves[(first + number) % len(hatches)][wave] += letters[-1]
        for cell, own in zip(hatches, waves, strict=True):
            self._draft.add("hatch", at=self._draft.mark([cell]), waves=own)
        self.enemies += size

    def _reinforcement(self, allowed: str, so_far: str) -> str:
        choices = [
            (letter, weight)
            for letter, weight, start in dial.REINFORCEMENTS
            if letter in allowed
            and self._difficulty >= start
            and (letter != "w" or self._can_stun)
            and (letter == "e" or so_far.count(letter) < _MOST_OF_A_KIND)
        ]
        luck = self._random.random() * sum(weight for _, weight in choices)
        for letter, weight in choices:
            if (luck := luck - weight) < 0:
                return letter
        return "e"


def _placed(
    name: str, table: dict[str, Any], markers: dict[int, str], mirrored: bool
) -> dict[str, Any]:
    keys = {key: v.translate(markers) if key in MARKER_KEYS else v for key, v in table.items()}
    if mirrored and name == "enemy":
        keys["facing"] = _OPPOSITE[keys.get("facing", "left")]
    if mirrored and keys.get("direction") in _OPPOSITE:
        keys["direction"] = _OPPOSITE[keys["direction"]]
    return keys
