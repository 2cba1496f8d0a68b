"""The pieces of fights and puzzles that stay in their places."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import pygame

from rogue_env.level.model import CallPoint, Crumble, Hatch, Item, Plate, Supply
from rogue_env.level.units import ticks
from rogue_env.sim import events as ev
from rogue_env.sim.pieces.reclaimer import has_business
from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..light import dotted, glow
from ..palette import CYAN, GREEN, INK, ORANGE, PINK, RED, TAN, TEAL, VIOLET, WHITE, YELLOW, mix
from ..scenery.masonry import texture
from ..scenery.themes import Theme
from ..sprites import draw_centred, draw_standing, icon, sprite, washed
from .enemies import enemy_picture

_HATCH_OPEN_TICKS = 24
_HATCH_BLINK = 12  # ticks for each frame: two and a half flashes a second
_GROWING_TICKS = 30
_LINK_RANGE = 3.0  # tiles from a call point, within which its link is shown


class Machines:
    def __init__(self, theme: Theme, camera: Camera) -> None:
        self._theme, self._camera = theme, camera
        self._entered_at: dict[int, int] = {}  # by enemy

    def hear(self, event: ev.Event) -> None:
        if isinstance(event, ev.EnemyEntered):
            self._entered_at[event.enemy] = event.tick

    def draw(self, surface: pygame.Surface, world: World, clock: int) -> None:
        level, bounds = world.level, self._camera.bounds(2)
        groups: tuple[tuple[tuple[Any, ...], Callable[..., None]], ...] = (
            (level.hatches, self._draw_hatch),
            (level.supplies, self._draw_supply),
            (level.call_points, self._draw_call_point),
            (level.plates, self._draw_plate),
            (level.crumbles, self._draw_crumble),
        )
        for pieces, draw in groups:
            for piece in pieces:
                if piece.overlaps(*bounds):
                    draw(surface, world, piece, clock)

    def draw_item(self, surface: pygame.Surface, world: World, item: Item, clock: int) -> bool:
        """False if it is none of those with a look of their own."""
        x, y = foot = self._camera.at(item.centre[0], item.box[3])
        if item.kind == "reclaimer":
            wanted = has_business(world)
            if wanted:
                glow(surface, (x, y - 18), PINK, 44, 0.6 + 0.25 * math.sin(clock / 9))
                swell = clock % 50 / 50
                ripple = mix(PINK, INK, round(swell, 1))
                pygame.draw.circle(surface, ripple, (x, y - 18), 14 + 20 * swell, 1)
            else:
                glow(surface, (x, y - 18), PINK, 22, 0.25)
            name = "reclaimer.awake" if wanted else "reclaimer.asleep"
            draw_standing(surface, sprite(name, clock // 20), foot)
        elif item.kind == "checkpoint":
            lit = world.state.checkpoint_item == item.index
            glow(surface, (x, y - 18), CYAN, 30 if lit else 16, 0.5 if lit else 0.2)
            picture = sprite("checkpoint.on" if lit else "checkpoint.off", clock // 8)
            draw_standing(surface, picture, (x + 5, y))
        elif item.kind == "fragment":
            at = x, y - 9 + round(1.4 * math.sin(clock / 14))
            glow(surface, at, VIOLET, 22, 0.7)
            for mote in range(4):  # which it draws in
                away = 1 - (clock / 40 + mote / 4) % 1
                spot = at + pygame.Vector2(6 + 10 * away, 0).rotate(mote * 100 - 90 * away)
                surface.set_at((round(spot.x), round(spot.y)), WHITE)
            draw_centred(surface, sprite("fragment", clock // 10), at)
        else:
            return False
        return True

    def _draw_hatch(self, surface: pygame.Surface, world: World, hatch: Hatch, clock: int) -> None:
        behaviour, members = world.cache.hatches[hatch.index], [i for w in hatch.waves for i in w]
        x, y = foot = self._camera.at(hatch.centre[0], hatch.box[3])
        since = clock - max((self._entered_at.get(i, -1_000) for i in members), default=-1_000)
        coming = behaviour.next_out(world) if behaviour.ticks_left(world) else None
        enemies = world.state.enemies
        if since < _HATCH_OPEN_TICKS:
            picture = sprite("hatch.open", 3 < since < _HATCH_OPEN_TICKS - 4)
        elif coming:
            picture = sprite("hatch.warning", clock // _HATCH_BLINK)
        elif any(enemies[i].health and enemies[i].mode == "absent" for i in members):
            picture = sprite("hatch.shut")
        else:
            picture = sprite("hatch.spent")
        draw_standing(surface, picture, foot)
        if coming:  # who it is, in shadow
            glow(
                surface, (x, y - 10), RED, 30, 0.5 + 0.25 * math.cos(clock * math.pi / _HATCH_BLINK)
            )
            draw_standing(surface, washed(enemy_picture(world, coming, 0), RED, 0.75, 190), foot)
            draw_centred(surface, icon("alert", RED), (x, y - 29))

    def _draw_supply(
        self, surface: pygame.Surface, world: World, supply: Supply, clock: int
    ) -> None:
        x, y = foot = self._camera.at(supply.centre[0], supply.box[3])
        if supply.kind == "stim":
            ghost, is_away = sprite("stim"), bool(world.state.taken >> supply.which & 1)
        else:
            crate = world.state.crates[supply.which]
            ghost = crate_picture(self._theme, crate.metal, crate.explosive)
            is_away = math.dist((crate.x, crate.y), supply.centre) > 1
        glow(surface, (x, y - 2), TEAL, 16, 0.5)
        if is_away:  # a hologram of what belongs here
            faint, (width, height) = washed(ghost, CYAN, 0.8, 90), ghost.get_size()
            for row in range(clock // 10 % 2, height, 2):
                surface.blit(faint, (x - width // 2, y - height + row), (0, row, width, 1))
        draw_standing(surface, sprite("supply.pad"), (foot[0], y + 2))

    def _draw_call_point(
        self, surface: pygame.Surface, world: World, point: CallPoint, clock: int
    ) -> None:
        x, y = foot = self._camera.at(point.centre[0], point.box[3])
        glow(surface, (x, y - 10), TEAL, 18, 0.4)
        if math.dist(point.centre, (world.state.player.x, world.state.player.y)) < _LINK_RANGE:
            pad = self._camera.at(*point.supply.centre)
            if seen := surface.get_rect().clipline((x, y - 15), pad):
                dotted(surface, *seen, TEAL, 6, clock / 3, 1)
        draw_standing(surface, sprite("supply.call", clock // 24), foot)

    def _draw_plate(self, surface: pygame.Surface, world: World, plate: Plate, clock: int) -> None:
        on = world.state.plates_on >> plate.index & 1
        for col in range(int(plate.box[0]), int(plate.box[2])):
            x, y = self._camera.at(col + 0.5, plate.box[3])
            glow(surface, (x, y - 2), GREEN if on else ORANGE, 15, 0.45)
            draw_standing(surface, sprite("plate.on" if on else "plate.off"), (x, y + 1))
        if not on:
            x, y = self._camera.at(plate.centre[0], plate.box[3])
            draw_centred(surface, icon("here", YELLOW), (x, y - 11 + clock // 20 % 2))

    def _draw_crumble(
        self, surface: pygame.Surface, world: World, tile: Crumble, clock: int
    ) -> None:
        (x, y), left = (
            self._camera.at(*tile.box[:2]),
            world.cache.crumbles[tile.index].ticks_left(world),
        )
        picture = sprite("crumbling", tile.index, outline=None)
        if world.state.floor_gone >> tile.index & 1:
            dotted(surface, (x + 1, y), (x + TILE, y), mix(INK, TAN, 0.7), 4, 0, 1)
            if left < _GROWING_TICKS:  # from the middle outward, and not yet solid
                inset = TILE // 2 * left // _GROWING_TICKS
                part = inset, 0, TILE - 2 * inset, TILE
                surface.blit(washed(picture, CYAN, 0.3, 130), (x + inset, y), part)
            return
        if left:
            strain = 1 - left / max(1, ticks(world.tuning.crumble_time))
            x, y = x + (clock // 2 + tile.index) % 3 - 1, y + (strain > 0.5)
            picture = washed(picture, RED, round(strain * 4) / 8)
        surface.blit(picture, (x, y))


@cache
def crate_picture(theme: Theme, metal: bool, explosive: bool) -> pygame.Surface:
    return (
        sprite("canister")
        if explosive
        else texture(theme, "crate_metal" if metal else "crate_concrete")
    )
