"""Doors, what tells each kind from a plain one, and the wires that lead to them."""

from itertools import pairwise

import pygame

from rogue_env.level.model import Door, Piece, indices
from rogue_env.level.units import TICK_RATE
from rogue_env.sim import events as ev
from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..font import draw_text
from ..light import dotted, glow
from ..palette import CYAN, GREEN, INK, MOSS, ORANGE, PINK, RED, RUST, WHITE, YELLOW, Colour, mix
from ..scenery.masonry import draw_slab
from ..scenery.themes import Theme
from ..sprites import draw_centred, icon
from ..wording import seconds_left

_DOOR_TICKS = 14
_HURRY = TICK_RATE  # ticks left, at which a countdown turns red


def frame_of(camera: Camera, piece: Piece) -> pygame.Rect:
    left, top, right, bottom = piece.box
    return pygame.Rect(camera.at(left, top), ((right - left) * TILE, (bottom - top) * TILE))


class Doors:
    def __init__(self, theme: Theme, camera: Camera) -> None:
        self._theme, self._camera = theme, camera
        self._moved_at: dict[int, int] = {}

    def hear(self, event: ev.Event) -> None:
        if isinstance(event, ev.DoorMoved):
            self._moved_at[event.door] = event.tick

    def draw(self, surface: pygame.Surface, world: World, door: Door, clock: int) -> None:
        if world.state.doors_erased >> door.index & 1:
            return
        frame = frame_of(self._camera, door)
        opened, upright = bool(world.state.doors_open >> door.index & 1), frame.h >= frame.w
        moved = min(1.0, (clock - self._moved_at.get(door.index, -_DOOR_TICKS)) / _DOOR_TICKS)
        # It is solid from the tick that it closes, so it slams.
        slid = moved if opened else max(0.0, 1 - 4 * moved)
        badge, colour = _badge(world, door)
        if opened and badge:  # the tracks of a leaf that will be back
            corners = frame.inflate(-3, -3)
            edges = (corners.topleft, corners.bottomleft), (corners.topright, corners.bottomright)
            for start, end in edges if upright else zip(*edges, strict=True):
                dotted(surface, start, end, mix(INK, colour, 0.6), 4, 0, 1)
        if slid < 1:
            surface.set_clip(frame)
            leaf = frame.move(0, -slid * frame.h) if upright else frame.move(-slid * frame.w, 0)
            name = "door_metal" if door.metal else "door_concrete"
            draw_slab(surface, self._theme, name, door.metal, leaf)
            if badge:
                _draw_badge(surface, leaf.center, badge, colour)
            surface.set_clip(None)
        lamp_colour = GREEN if opened and not badge else colour
        for x, y in (frame.midtop, frame.midbottom) if upright else (frame.midleft, frame.midright):
            lamp = pygame.Rect((0, 0), (8, 2) if upright else (2, 8)).move_to(center=(x, y))
            pygame.draw.rect(surface, lamp_colour, lamp)
        if opened and door.by_hand:
            sway = (clock // 20 % 4 == 1) - (clock // 20 % 4 == 3)
            grip = frame.centerx + sway, frame.top + min(14, frame.h // 2)
            pygame.draw.line(surface, WHITE, frame.midtop, grip)
            draw_centred(surface, icon("handle", CYAN), (grip[0], grip[1] + 3))
        if opened and door.closes_after:
            _draw_countdown(surface, frame, door, world.cache.doors[door.index].ticks_left(world))


def _badge(world: World, door: Door) -> tuple[str, Colour]:
    """The icon on its leaf, if it has one, and the colour of its lamps."""
    if door.lock_in >= 0 and not world.state.lock_ins_cleared >> door.lock_in & 1:
        if world.state.lock_in == door.lock_in or not door.is_wired:
            return "lock", RED
    if door.shut_in:
        return "eye", PINK
    if door.by_hand:
        return "handle", CYAN
    if door.closes_after:
        return "clock", YELLOW
    return "weight" if door.plates else "", ORANGE


def _draw_badge(surface: pygame.Surface, at: tuple[int, int], name: str, colour: Colour) -> None:
    plate = pygame.Rect(0, 0, 13, 13).move_to(center=at)
    pygame.draw.rect(surface, INK, plate, border_radius=2)
    pygame.draw.rect(surface, colour, plate, 1, 2)
    draw_centred(surface, icon(name, colour), at)


def _draw_countdown(surface: pygame.Surface, frame: pygame.Rect, door: Door, left: int) -> None:
    """The leaf's shadow comes down as the time runs out."""
    if not left:
        return
    colour, gone = RED if left < _HURRY else YELLOW, 1 - left / door.closes_after
    for row in range(0, round(gone * frame.h), 3):
        y = frame.top + row
        pygame.draw.line(surface, mix(INK, colour, 0.5), (frame.left + 3, y), (frame.right - 4, y))
    seconds = seconds_left(left)
    draw_text(surface, seconds, (frame.centerx, frame.centery - 4), colour, "centre", outline=INK)


def draw_wires(surface: pygame.Surface, camera: Camera, world: World, clock: int) -> None:
    """From plates, and from the switches of timed doors, since those are worked again and again."""
    level, state = world.level, world.state
    for door in level.doors:
        if door.plates or door.closes_after:
            for index in indices(door.plates):
                on = state.plates_on >> index & 1
                _draw_wire(surface, camera, level.plates[index], door, bool(on), clock)
            for index in indices(door.switches):
                on = (state.switches_on & ~state.switches_lapsed) >> index & 1
                _draw_wire(surface, camera, level.switches[index], door, bool(on), clock)


def _draw_wire(
    surface: pygame.Surface, camera: Camera, source: Piece, door: Door, on: bool, clock: int
) -> None:
    """Down, along and up, each in a lane of its own. Sparks run along it to the door."""
    lane = source.index % 3
    start, frame = camera.at(source.centre[0], source.box[3]), frame_of(camera, door)
    y, x = start[1] + 6 + 3 * lane, frame.centerx + 3 * (lane - 1)
    corners = start, (start[0], y), (x, y), (x, min(max(y, frame.top), frame.bottom))
    view = surface.get_rect()
    legs = [(leg, seen) for leg in pairwise(corners) if (seen := view.clipline(*leg))]
    for _, seen in legs:
        pygame.draw.line(surface, INK, *seen, 3)
    for (first, _), seen in legs:
        pygame.draw.line(surface, MOSS if on else RUST, *seen)
        hidden = abs(seen[0][0] - first[0]) + abs(seen[0][1] - first[1])
        dotted(surface, *seen, GREEN if on else ORANGE, 8, on * clock // 2 - hidden, 2)
    if on:
        glow(surface, corners[-1], GREEN, 9, 0.5)
