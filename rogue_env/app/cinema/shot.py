"""A scene is a list of shots."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame

from ..script.lines import Line


class Moment(NamedTuple):
    age: int  # ticks into the shot
    length: int
    clock: int  # runs on from shot to shot
    talking: bool
    shake: bool  # the player's settings
    flash: bool


@dataclass(frozen=True)
class Shot:
    draw: Callable[[pygame.Surface, Moment], None]
    ticks: int  # or as many as its line takes
    line: Line | None = None
    sounds: Mapping[int, str] = field(default_factory=dict)  # effects, by their ticks
    fades_in: bool = True
    title: str = ""  # where a line would stand, once `title_at` ticks have passed
    title_at: int = 0
