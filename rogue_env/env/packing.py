"""Writes an observation's values as bytes, which become an array only once."""

import math
from typing import Final, Generic, TypeVar

import numpy as np
from librt.strings import BytesWriter, write_f32_le
from numpy.typing import NDArray

from .layout import BOUND, PER_SPEED, PER_TICK, PER_TILE

T = TypeVar("T")

_FLOAT32: Final = np.dtype("<f4")
_from_buffer: Final = np.frombuffer  # looked up once


def as_array(out: BytesWriter) -> NDArray[np.float32]:
    return _from_buffer(bytearray(out.getvalue()), _FLOAT32)


def put(out: BytesWriter, value: float) -> None:
    write_f32_le(out, value if -BOUND <= value <= BOUND else math.copysign(BOUND, value))


def flag(out: BytesWriter, value: bool) -> None:
    write_f32_le(out, 1.0 if value else 0.0)


def offset(out: BytesWriter, dx: float, dy: float) -> None:
    put(out, dx * PER_TILE)
    put(out, dy * PER_TILE)


def velocity(out: BytesWriter, vx: float, vy: float) -> None:
    put(out, vx * PER_SPEED)
    put(out, vy * PER_SPEED)


def wait(out: BytesWriter, until: int, tick: int) -> None:
    put(out, (until - tick) * PER_TICK if until > tick else 0.0)


class Nearest(Generic[T]):
    """The nearest few of the things offered to it; of equals, the first."""

    def __init__(self, slots: int) -> None:
        self.things: list[T] = []
        self._distances: list[float] = []
        self._slots = slots

    def offer(self, thing: T, distance: float) -> None:
        place = len(self.things)
        while place and self._distances[place - 1] > distance:
            place -= 1
        if place < self._slots:
            self.things.insert(place, thing)
            self._distances.insert(place, distance)
            if len(self.things) > self._slots:
                self.things.pop()
                self._distances.pop()
