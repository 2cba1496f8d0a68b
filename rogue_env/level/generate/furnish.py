"""Fills the slots of laid-out rooms.

No draw depends on the difficulty, so turning the dial up only adds to a seed's level.
"""

import math
import re
from collections import defaultdict
from random import Random

from ..schema import ExitRule
from . import dial
from .canvas import EMPTY
from .dial import between
from .draft import Draft
from .garrison import Post, garrison
from .rooms import FITTINGS

SWITCH_SPACING = 12  # tiles, at least
_EXIT_SWITCHES = 3  # at most, besides those of doors
_SLOT = re.compile(r"_+|x+|~+|,+|%+|;+|[@eEdyn*:vDto$+]")
_CLEARED = str.maketrans("<>@eEdyn*:v~,%;Dto$+_x", "." * 20 + "##")
_CLEARED |= dict.fromkeys(map(ord, FITTINGS), EMPTY)

Slots = dict[str, list[range]]


class Furnisher:
    def __init__(self, draft: Draft, difficulty: float, random: Random) -> None:
        self.draft = draft
        self.switches: list[int] = []
        self.posted = 0  # enemies
        self._canvas, self._difficulty, self._random = self.draft.canvas, difficulty, random
        self._rooms = [self._build(index) for index in range(len(draft.canvas.plots))]

    def furnish(self, exit_rule: ExitRule, roster: dial.Roster) -> None:
        start, finish = (self._rooms[end]["@"][0][0] for end in (0, -1))
        self.draft.put("P", [start])
        self.draft.put("X", [finish])
        for index, slots in enumerate(self._rooms):
            self._pits(slots["_"], self._canvas.is_lowest(index))
            self._hazards(slots)
            self._platforms(slots)
            self._gate(slots)
        self._prizes(exit_rule)
        posts = [
            Post(slot, cells[0], self._canvas.columns(index))
            for index, slots in enumerate(self._rooms)
            for slot in "eEdyn"
            for cells in slots[slot]
        ]
        self.posted = garrison(self.draft, posts, start, roster, self._difficulty, self._random)

    def lies_apart(self, cell: int) -> bool:
        point = self._canvas.point
        others = (other for other in self.switches if other != cell)
        return all(math.dist(point(cell), point(other)) >= SWITCH_SPACING for other in others)

    def _build(self, index: int) -> Slots:
        """Draw a room's terrain, and note its slots."""
        draw, metal = self._random.random, self._dialled(dial.METAL_SHARE)
        chosen = {slot: tile if draw() < 0.5 else "." for slot, tile in ("a#", "b#", "k=")}
        chosen |= {slot: "M" if draw() < metal else "#" for slot in "mw"}
        for slot, span in dial.WEARS_AWAY.items():
            chosen[slot] = "." if self._has_reached(span) else "#" if slot in "123" else "="
        self._canvas.draw(index, _CLEARED | {ord(k): ord(tile) for k, tile in chosen.items()})
        slots: Slots = defaultdict(list)
        for slot, cells in self._canvas.find(index, _SLOT):
            slots[slot].append(cells)
        return slots

    def _pits(self, floors: list[range], bottomless: bool) -> None:
        canvas = self._canvas
        for floor in floors:
            spiked, opens = map(self._has_reached, (dial.PIT_GETS_SPIKES, dial.PIT_OPENS))
            above = (cell - canvas.stride for cell in floor)
            bare = [cell for cell in above if canvas.chars[cell] in b".^"]
            if opens and bottomless:
                for cell in bare:
                    canvas.dig(cell)
            elif spiked:
                self.draft.put("^", bare)

    def _hazards(self, slots: Slots) -> None:
        """A room's hazards appear one by one, evenly along the dial."""
        draft, draw, canvas = self.draft, self._random.random, self._canvas
        hazards = [(slot, cells) for slot in "x*v" for cells in slots[slot]]
        hazards.sort(key=lambda _: draw())
        for rank, (slot, cells) in enumerate(hazards):
            appears, phase = between(dial.HAZARD_APPEARS, (rank + draw()) / len(hazards)), draw()
            if self._difficulty < appears:
                continue
            if slot == "x":
                above = (cell - canvas.stride for cell in cells)
                draft.put("^", [cell for cell in above if canvas.chars[cell] == EMPTY])
            elif slot == "v":
                on, off = self._dialled(dial.LASER_ON), self._dialled(dial.LASER_OFF)
                draft.add("laser", at=draft.mark(cells), on=on, off=off, phase=phase)
            else:
                at, path = draft.mark(cells), draft.mark(self._track_end(cells[0], slots[":"]))
                draft.add("saw", at=at, path=path, speed=self._dialled(dial.SAW_SPEED), phase=phase)

    def _track_end(self, saw: int, ends: list[range]) -> range:
        """The nearest end in line with a saw, or failing that the nearest of all."""
        x, y = self._canvas.point(saw)

        def remoteness(end: range) -> tuple[bool, float]:
            to_x, to_y = self._canvas.point(end[0])
            return x != to_x and y != to_y, math.hypot(to_x - x, to_y - y)

        return min(ends, key=remoteness)

    def _platforms(self, slots: Slots) -> None:
        draft, phase = self.draft, self._random.random()
        speed, pause = self._dialled(dial.PLATFORM_SPEED), self._dialled(dial.PLATFORM_PAUSE)
        for deck, stop in ("~,", "%;"):
            for cells, end in zip(slots[deck], slots[stop], strict=True):
                at, path = draft.mark(cells), draft.mark(end[:1])
                draft.add("platform", at=at, path=path, speed=speed, pause=pause, phase=phase)

    def _gate(self, slots: Slots) -> None:
        if slots["D"]:
            draft = self.draft
            door = draft.mark(cells[0] for cells in slots["D"])
            (switch,) = slots["t"] + slots["o"]
            draft.add("door", at=door)
            draft.add("switch", at=draft.mark(switch), opens=door, shot_only=bool(slots["t"]))
            self.switches += switch

    def _prizes(self, exit_rule: ExitRule) -> None:
        """The exit's switches, if it has any, and medkits in the places left over."""
        draw, share = self._random.random, self._dialled(dial.MEDKIT_SHARE)
        places = [(slot, at[0]) for slots in self._rooms for slot in "$+" for at in slots[slot]]
        places.sort(key=lambda _: draw())
        wanted = _EXIT_SWITCHES if exit_rule == "switches" else 0
        for slot, cell in places:
            stocked, large = draw() < share, draw() < 0.3
            if wanted and slot == "$" and self.lies_apart(cell):
                self.draft.add("switch", at=self.draft.mark([cell]))
                self.switches.append(cell)
                wanted -= 1
            elif stocked:
                self.draft.put("H" if large else "+", [cell])

    def _dialled(self, span: dial.Span) -> float:
        return between(span, self._difficulty)

    def _has_reached(self, span: dial.Span) -> bool:
        return self._difficulty >= between(span, self._random.random())
