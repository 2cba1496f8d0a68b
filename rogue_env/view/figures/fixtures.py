"""The pieces of a level that move, open or can be taken."""

import math
from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

import pygame

from rogue_env.level.items import is_a_medkit
from rogue_env.level.model import Box, Laser, Piece, Platform
from rogue_env.level.track import Track
from rogue_env.sim import events as ev
from rogue_env.sim import pits
from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..light import beam, dotted, glow
from ..palette import BLOOD, CYAN, GREEN, INK, MOSS, ORANGE, RED, SLATE, TEAL, WHITE, mix
from ..scenery.masonry import draw_slab
from ..scenery.themes import Theme
from ..sprites import draw_centred, draw_standing, first_drawn, sprite, turned, washed
from .doors import Doors, draw_wires
from .machines import Machines, crate_picture

P = TypeVar("P", bound=Piece)

_ITEM_FRAME_TICKS = 12
_LASER_WARNING = 30
_FASTEST_BLINK = 20  # ticks; a laser with a shorter period is drawn as always on


def showing(pieces: Sequence[P], bounds: Box) -> list[P]:
    return [piece for piece in pieces if piece.overlaps(*bounds)]


class Fixtures:
    def __init__(self, theme: Theme, camera: Camera) -> None:
        self._theme, self._camera = theme, camera
        self._doors, self._machines = Doors(theme, camera), Machines(theme, camera)

    def hear(self, event: ev.Event) -> None:
        self._doors.hear(event)
        self._machines.hear(event)

    def draw(self, surface: pygame.Surface, world: World, clock: int) -> None:
        camera, level, tick = self._camera, world.level, world.state.tick
        bounds = left, top, right, bottom = camera.bounds(2)
        platforms, saws = showing(level.platforms, bounds), showing(level.saws, bounds)
        for platform in platforms:
            self._draw_rail(surface, platform.track, platform.width / 2, platform.height / 2)
        for saw in saws:
            self._draw_rail(surface, saw.track, 0, 0)
        draw_wires(surface, camera, world, clock)
        self._machines.draw(surface, world, clock)
        self._draw_furniture(surface, world, bounds, clock)
        self._draw_items(surface, world, bounds, clock)
        for laser in showing(level.lasers, bounds):
            self._draw_laser(surface, laser, tick)
        for door in showing(level.doors, bounds):
            self._doors.draw(surface, world, door, clock)
        for platform in platforms:
            self._draw_platform(surface, platform, tick)
        for saw in saws:
            at = camera.at(*saw.track.at(tick)[:2])
            glow(surface, at, RED, 16, 0.35)
            draw_centred(surface, sprite("saw", -clock // 2), at)
        for crate in world.state.crates:
            if (
                left < crate.x < right
                and top < crate.y < bottom
                and not pits.has_fallen_out(level, crate.y, pits.CRATE)
            ):
                picture = crate_picture(self._theme, crate.metal, crate.explosive)
                if crate.explosive:
                    glow(surface, camera.at(crate.x, crate.y), RED, 18, 0.3)
                    picture = washed(picture, WHITE, 0.7) if crate.fuse else picture
                draw_centred(
                    surface,
                    turned(picture, round(math.degrees(crate.angle)) % 360),
                    camera.at(crate.x, crate.y),
                )

    def _draw_furniture(
        self, surface: pygame.Surface, world: World, bounds: Box, clock: int
    ) -> None:
        level, state, camera = world.level, world.state, self._camera
        way_out = ("exit.open", GREEN) if state.unlocked else ("exit.locked", BLOOD)
        standing = (
            (level.signs, "sign", TEAL, 1),
            (level.terminals, "terminal", MOSS, 30),
            (level.exits, *way_out, 8),
        )
        for pieces, name, light, pace in standing:
            for piece in showing(pieces, bounds):
                x, y = camera.at(piece.centre[0], piece.box[3])
                glow(surface, (x, y - 10), light, 34 if light == GREEN else 16, 0.4)
                draw_standing(surface, sprite(name, clock // pace), (x, y))
        for switch in showing(level.switches, bounds):
            on = (state.switches_on & ~state.switches_lapsed) >> switch.index & 1
            at = camera.at(*switch.centre)
            look = "on" if on else "live" if world.is_live(switch) else "dormant"
            if look != "dormant":
                glow(surface, at, MOSS if on else ORANGE, 20, 0.4)
            draw_centred(
                surface,
                sprite(f"{'target' if switch.shot_only else 'switch'}.{look}", clock // 30),
                at,
            )

    def _draw_items(self, surface: pygame.Surface, world: World, bounds: Box, clock: int) -> None:
        for item in showing(world.level.items, bounds):
            if world.state.taken >> item.index & 1:
                continue
            if self._machines.draw_item(surface, world, item, clock):
                continue
            barrel = world.tuning.barrels.get(item.kind)
            name = first_drawn(f"{barrel.like}.icon" if barrel else item.kind, "pistol.icon")
            if not item.pickup:
                foot = self._camera.at(item.centre[0], item.box[3])
                draw_standing(surface, sprite(name, clock // _ITEM_FRAME_TICKS), foot)
                continue
            x, y = self._camera.at(*item.centre)
            at = x, y + round(1.4 * math.sin(clock / 14 + item.index))
            glow(surface, at, GREEN if is_a_medkit(item.kind) else CYAN, 16, 0.35)
            if barrel:
                pygame.draw.circle(surface, TEAL, at, 10, 1)
            draw_centred(surface, sprite(name), at)

    def _draw_rail(self, surface: pygame.Surface, track: Track, dx: float, dy: float) -> None:
        stops = [self._camera.at(x + dx, y + dy) for x, y in track.points]
        for start, end in {(min(leg), max(leg)) for leg in pairwise(stops)}:
            pygame.draw.line(surface, mix(INK, SLATE, 0.8), start, end)
        for stop in stops:
            pygame.draw.circle(surface, SLATE, stop, 2)

    def _draw_platform(self, surface: pygame.Surface, platform: Platform, tick: int) -> None:
        x, y = self._camera.at(*platform.track.at(tick)[:2])
        rect = pygame.Rect(x, y, platform.width * TILE, platform.height * TILE)
        if platform.solid:
            draw_slab(
                surface,
                self._theme,
                "metal" if platform.metal else "concrete",
                platform.metal,
                rect,
            )
        else:
            grating = sprite("one_way", outline=None)
            surface.fblits([(grating, (left, y)) for left in range(x, rect.right, TILE)])
            pygame.draw.line(surface, WHITE, (x, y), (rect.right - 1, y))
        for left in (x + 2, rect.right - 6):
            glow(surface, (left + 2, rect.bottom + 1), CYAN, 8, 0.6)
            pygame.draw.rect(surface, CYAN, (left, rect.bottom - 1, 4, 2))

    def _draw_laser(self, surface: pygame.Surface, laser: Laser, tick: int) -> None:
        (x, y), (middle_x, middle_y) = laser.emitter, laser.centre
        start, end = self._camera.at(x, y), self._camera.at(2 * middle_x - x, 2 * middle_y - y)
        if seen := surface.get_rect().inflate(24, 24).clipline(start, end):
            if laser.is_on(tick) or laser.period < _FASTEST_BLINK:
                beam(surface, *seen, RED)
            elif laser.ticks_to_change(tick) < _LASER_WARNING:
                dotted(surface, *seen, RED, 6, tick / 2, 2)
            else:
                dotted(surface, *seen, mix(BLOOD, RED, 0.4), 4)
        way = pygame.Vector2(middle_x - x, middle_y - y).normalize()
        emitter = turned(sprite("emitter"), round(way.as_polar()[1]))
        draw_centred(surface, emitter, (start[0] + 2 * way.x, start[1] + 2 * way.y))
