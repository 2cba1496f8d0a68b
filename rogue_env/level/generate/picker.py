"""Draws rooms, none of them twice."""

from collections.abc import Collection, Mapping, Sequence
from random import Random
from typing import TypeVar

from ..errors import LevelError
from .layout import MAX_STRETCH, Pick
from .rooms import Room

T = TypeVar("T")


def one_of(options: Sequence[T], random: Random) -> T:
    return options[int(random.random() * len(options))]


class Picker:
    def __init__(
        self, rooms: Mapping[str, Sequence[Room]], skills: Collection[str], random: Random
    ) -> None:
        self._rooms, self._skills, self._random = rooms, (None, *skills), random
        self._used: set[str] = set()

    def pick(self, kind: str, rises: bool | None) -> Pick:
        """Whichever way round makes it rise or fall; as it is drawn if `rises` is None."""
        draw = self._random.random
        fresh = [
            room
            for room in self._rooms[kind]
            if room.name not in self._used and room.needs in self._skills
        ]
        if not fresh:
            raise LevelError(f"there are too few rooms of the kind {kind!r}")
        room = one_of(fresh, self._random)
        self._used.add(room.name)
        stretch = tuple(int(draw() * (MAX_STRETCH + 1)) for _ in room.columns)
        if rises is None:
            return Pick(room, False, stretch)
        climb = room.way_in - room.way_out
        return Pick(room, (climb > 0) != rises if climb else draw() < 0.5, stretch)
