"""Alternate fires while they act. They come from the state, since each lasts as long as a hold."""

import math

import pygame

from rogue_env.level.units import ticks
from rogue_env.sim.buttons import HEADING
from rogue_env.sim.state import Player
from rogue_env.sim.weapons.alt_fires import is_of_last_shot
from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..light import dotted, dotted_ring, glow
from ..palette import CHROME, CYAN, DUSK, INK, STEEL, TEAL, VIOLET, WHITE, mix

COLOURS = {"steer": CYAN, "slow": VIOLET, "air_blast": CHROME}
_WISPS = 26
_DIAL = 17  # its radius


def share_left(world: World) -> float:
    """Of the one that is acting."""
    left = world.state.player.alt_until - world.state.tick
    return min(1.0, max(0, left) / max(1, ticks(world.tuning.alt_fire_time)))


def draw_alt_fire(
    surface: pygame.Surface, camera: Camera, world: World, aimed: Player, clock: int
) -> None:
    at = pygame.Vector2(camera.at(aimed.x, aimed.y))
    if aimed.alt_fire == "steer":
        _draw_steering(surface, camera, world, at, clock)
    elif aimed.alt_fire == "slow":
        _draw_dial(surface, at, share_left(world), clock)
    elif aimed.alt_fire == "air_blast":
        _draw_gust(surface, at, aimed.facing, world.tuning.gust_range * TILE, clock)


def _draw_steering(
    surface: pygame.Surface, camera: Camera, world: World, gun: pygame.Vector2, clock: int
) -> None:
    """A tether to the round, and an arrow each way, lit for the way that it is being bent."""
    player = world.state.player
    for round_ in world.state.rounds:
        if is_of_last_shot(player, round_):
            x, y = at = camera.at(round_.x, round_.y)
            dotted(surface, (gun.x, gun.y), at, TEAL, 7, clock)
            glow(surface, at, CYAN, 20, 0.45)
            pygame.draw.circle(surface, CYAN, at, 7, 1)
            for way in (-1, 1):
                is_lit = HEADING[player.held.aim] == way
                base = y + way * (10 + 2 * is_lit)
                arrow = (x - 3, base), (x + 3, base), (x, base + 3 * way)
                pygame.draw.polygon(surface, WHITE if is_lit else TEAL, arrow)


def _draw_dial(surface: pygame.Surface, at: pygame.Vector2, left: float, clock: int) -> None:
    """A clock face round the player, whose marks go out as the time runs down."""
    glow(surface, (at.x, at.y), VIOLET, 40, 0.35)
    for mark in range(12):
        way = pygame.Vector2(0, -1).rotate(30 * mark)
        colour = mix(VIOLET, WHITE, 0.5) if mark < 12 * left else DUSK
        pygame.draw.line(surface, colour, at + way * _DIAL, at + way * (_DIAL + 3), 2)
    spread = clock % 50 / 50
    ripple = mix(VIOLET, INK, round(spread, 1))
    dotted_ring(surface, (at.x, at.y), _DIAL + 6 + 50 * spread, ripple)


def _draw_gust(
    surface: pygame.Surface, at: pygame.Vector2, facing: int, reach: float, clock: int
) -> None:
    """Wisps and fronts that fan out as far as it reaches."""
    for wisp in range(_WISPS):
        gone = (clock / 13 + wisp * 0.618) % 1
        slope = 0.5 * math.sin(wisp * 2.4)
        ends = (10 + (reach - 10) * share for share in (max(0.0, gone - 0.22), gone))
        start, end = (at + pygame.Vector2(facing, slope) * along for along in ends)
        pygame.draw.line(surface, mix(WHITE, STEEL, round(gone, 1)), start, end)
    for front in range(2):
        gone = (clock / 22 + front / 2) % 1
        way = pygame.Vector2(facing * (12 + (reach - 12) * gone), 0)
        arc = [at + way.rotate(turn) for turn in range(-30, 31, 10)]
        pygame.draw.lines(surface, mix(WHITE, CHROME, round(gone, 1)), False, arc)
