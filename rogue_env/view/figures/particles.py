"""Sparks, dust, trails and rings. Each is a function of its age, so none needs updating and
any number of ticks may pass between two pictures."""

import math
from collections import deque
from random import Random
from typing import NamedTuple

import pygame

from rogue_env.level.track import Point

from ..camera import TILE, Camera
from ..light import glow
from ..palette import DUSK, WHITE, Colour, mix
from ..sprites import draw_centred, washed
from .antimatter import Void, draw_void

_MOST = 320


class Speck(NamedTuple):
    born: int
    life: int
    x: float
    y: float
    vx: float  # pixels a tick
    vy: float
    gravity: float
    colour: Colour
    size: int  # 0 for a spark, which is a short line


class Streak(NamedTuple):
    born: int
    life: int
    start: Point
    end: Point
    colour: Colour


class Ring(NamedTuple):
    born: int
    life: int
    at: Point
    radii: tuple[float, float]  # first and last, in pixels
    colour: Colour
    arc: tuple[float, float] | None = None


class Flare(NamedTuple):
    born: int
    life: int
    at: Point
    radius: int
    colour: Colour


class Echo(NamedTuple):
    """A fading copy of a picture."""

    born: int
    life: int
    at: Point
    picture: pygame.Surface
    colour: Colour


Particle = Speck | Streak | Ring | Flare | Echo | Void


class Particles:
    def __init__(self) -> None:
        self._alive: deque[Particle] = deque(maxlen=_MOST)
        self._random = Random(0)  # never the world's

    def __len__(self) -> int:
        return len(self._alive)

    def add(self, particle: Particle) -> None:
        self._alive.append(particle)

    def burst(
        self,
        born: int,
        at: Point,
        colours: tuple[Colour, ...],
        count: int,
        speed: float,
        size: int = 0,
        gravity: float = 0.08,
        toward: float = 0.0,
        spread: float = math.pi,
        life: int = 22,
    ) -> None:
        random = self._random
        for _ in range(count):
            angle, pace = toward + random.uniform(-spread, spread), speed * random.uniform(0.35, 1)
            velocity = pace * math.cos(angle), pace * math.sin(angle)
            span = round(life * random.uniform(0.6, 1.2))
            self.add(Speck(born, span, *at, *velocity, gravity, random.choice(colours), size))

    def draw(self, surface: pygame.Surface, camera: Camera, clock: int) -> None:
        alive = [particle for particle in self._alive if clock - particle.born < particle.life]
        self._alive = deque(alive, maxlen=_MOST)
        for particle in alive:
            age = max(0, clock - particle.born)
            spent = age / particle.life
            if isinstance(particle, Speck):
                _draw_speck(surface, camera, particle, age, spent)
            elif isinstance(particle, Streak):
                ends = camera.at(*particle.start), camera.at(*particle.end)
                pygame.draw.line(
                    surface, _faded(particle.colour, spent), *ends, 2 if age < 2 else 1
                )
            elif isinstance(particle, Ring):
                _draw_ring(surface, camera, particle, spent)
            elif isinstance(particle, Void):
                draw_void(surface, camera, particle, spent)
            elif isinstance(particle, Flare):
                glow(
                    surface,
                    camera.at(*particle.at),
                    particle.colour,
                    particle.radius,
                    round(4 * (1 - spent)) / 5,
                )
            else:
                faint = washed(particle.picture, particle.colour, 0.8, 40 * (4 - int(4 * spent)))
                draw_centred(surface, faint, camera.at(*particle.at))


def _faded(colour: Colour, spent: float) -> Colour:
    stage = int(spent * 8)
    return mix(colour, DUSK, (stage - 2) / 7) if stage else mix(colour, WHITE, 0.4)


def _draw_speck(
    surface: pygame.Surface, camera: Camera, speck: Speck, age: int, spent: float
) -> None:
    slowed = 0.9 ** (age + 2)  # already flying apart in the frame that hit-stop holds
    coasted = (1 - slowed) * 10
    x = speck.x * TILE - camera.left + speck.vx * coasted
    y = speck.y * TILE - camera.top + speck.vy * coasted + speck.gravity * age * age / 2
    colour = _faded(speck.colour, spent)
    if speck.size:
        size = math.ceil(speck.size * (1 - spent))
        rounding = size // 2 if size > 3 else 0
        pygame.draw.rect(surface, colour, (x - size // 2, y - size // 2, size, size), 0, rounding)
    else:
        tail = x - 1.5 * speck.vx * slowed, y - 1.5 * speck.vy * slowed - speck.gravity * age
        pygame.draw.line(surface, colour, (x, y), tail)


def _draw_ring(surface: pygame.Surface, camera: Camera, ring: Ring, spent: float) -> None:
    first, last = ring.radii
    radius = last + (first - last) * (1 - spent) ** 3
    (x, y), colour, width = camera.at(*ring.at), _faded(ring.colour, spent), 2 if spent < 0.3 else 1
    if ring.arc:
        pygame.draw.arc(
            surface, colour, (x - radius, y - radius, 2 * radius, 2 * radius), *ring.arc, width
        )
    else:
        pygame.draw.circle(surface, colour, (x, y), radius, width)
