"""What the piece at hand would do, with its key, and a ring that fills while the key is held."""

import math
from typing import NamedTuple

import pygame

from rogue_env.level.track import Point
from rogue_env.level.units import ticks
from rogue_env.sim.pieces.doors import HandDoor
from rogue_env.sim.pieces.reclaimer import Reclaimer, has_business, reclaim_price
from rogue_env.sim.pieces.supplies import CallPointBehaviour
from rogue_env.sim.world import World

from ..camera import Camera
from ..chrome import draw_plate
from ..font import draw_text, text_width
from ..options import Options
from ..palette import CYAN, INK, MIST, PINK, SLATE, YELLOW, Colour

_RING = 7  # its radius


class Offer(NamedTuple):
    at: Point
    text: str
    colour: Colour
    done: float | None = None  # of the hold, if there is one


def offer(world: World) -> Offer | None:
    player, tuning = world.state.player, world.tuning
    for piece in world.cache.in_range.at(player.x, player.y).pieces:
        x, y = piece.piece.centre
        if isinstance(piece, Reclaimer) and piece.is_at_hand(world):
            if not has_business(world):
                return None if player.vx else Offer((x, y - 2.4), "For empty magazines only", MIST)
            price = reclaim_price(world)
            text = "Hold {recall}: a round " + (f"for {price} health" if price else "on the house")
            return Offer(
                (x, y - 2.4), text, YELLOW, _done(piece.ticks_left(world), tuning.reclaim_time)
            )
        if isinstance(piece, CallPointBehaviour) and piece.is_at_hand(world):
            name = "canister" if world.state.crates[piece.crate].explosive else "crate"
            done = _done(piece.ticks_left(world), tuning.call_time)
            return Offer((x, y - 1.9), f"Hold {{recall}}: send for the {name}", CYAN, done)
        if isinstance(piece, HandDoor) and piece.can_be_pulled(world):
            return Offer((player.x, player.y - 1.9), "{down} Shut the door", CYAN)
    return None


def _done(left: int, seconds: float) -> float:
    return 1 - left / max(1, ticks(seconds)) if left else 0.0


def draw_offer(
    surface: pygame.Surface, camera: Camera, world: World, options: Options
) -> list[pygame.Rect]:
    """Returns the part of the screen that it took, if any."""
    if world.state.outcome != "playing" or not (offered := offer(world)):
        return []
    text, ring = options.name_keys(offered.text), 0 if offered.done is None else 2 * _RING + 3
    plate = pygame.Rect(0, 0, text_width(text) + 10 + ring, 19 if ring else 13)
    plate = plate.move_to(center=camera.at(*offered.at)).clamp(surface.get_rect())
    draw_plate(surface, plate)
    draw_text(surface, text, (plate.x + 5 + ring, plate.centery - 3), offered.colour)
    if offered.done is not None:
        middle = pygame.Vector2(plate.x + 4 + _RING, plate.centery + 0.5)
        pygame.draw.circle(surface, SLATE, middle, _RING)
        if steps := math.ceil(offered.done * 24):
            arc = [middle + pygame.Vector2(0, -_RING).rotate(15 * n) for n in range(steps + 1)]
            pygame.draw.polygon(surface, PINK if offered.colour == YELLOW else CYAN, [middle, *arc])
        pygame.draw.circle(surface, INK, middle, _RING - 3)
    return [plate]
