"""The terrain's faces as pymunk spaces, in overlapping chunks built on first use.

A chunk is always built the same way, so its answers do not depend on what was asked before.
"""

import atexit
import gc
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import pymunk

from rogue_env.level.model import Level

from .faces import METAL, faces_of

T = TypeVar("T")


class Store(dict[tuple[int, int], T]):
    """Holds spaces, by chunk, and lets go of them at exit.

    A space that is freed while the interpreter shuts down cannot tell its shapes, which then crash.
    """

    def __init__(self) -> None:
        _STORES[id(self)] = self


_STORES: WeakValueDictionary[int, Store[Any]] = WeakValueDictionary()


@atexit.register
def _empty_stores() -> None:
    if stores := list(_STORES.values()):
        for store in stores:
            store.clear()
        gc.collect()


def chunk_space(level: Level, chunk_x: int, chunk_y: int, one_ways: bool) -> pymunk.Space:
    space = pymunk.Space()
    for start, end, material in faces_of(level, chunk_x, chunk_y, one_ways):
        segment = pymunk.Segment(space.static_body, start, end, 0)
        if material == METAL:
            segment.collision_type = METAL
        if one_ways:
            segment.filter = pymunk.ShapeFilter(categories=material)
            segment.friction = segment.elasticity = 1
        space.add(segment)
    return space
