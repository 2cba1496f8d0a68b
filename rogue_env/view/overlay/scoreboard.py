"""Overclock's part of the HUD: the score against the best, the streak, and the way to the gate."""

import pygame

from rogue_env.level.corridor import GATE, LENGTH
from rogue_env.sim.endless.overclock import Overclock

from ..camera import WIDTH
from ..chrome import draw_plate
from ..font import draw_text, text_width
from ..palette import ASH, CYAN, DUSK, MIST, WHITE, YELLOW


def draw_score(surface: pygame.Surface, world: Overclock, best: int) -> None:
    run, meter, middle = world.run, world.state.meter, WIDTH // 2
    score, beaten = f"{meter.score:,}", 0 < best < meter.score
    plate = pygame.Rect(0, 3, max(96, 2 * text_width(score) + 16), 31 if best else 21)
    draw_plate(surface, plate.move_to(centerx=middle))
    draw_text(surface, score, (middle, 6), YELLOW if beaten else WHITE, "centre", 2)
    if best:
        words = "NEW BEST" if beaten else f"BEST {best:,}"
        draw_text(surface, words, (middle, 24), YELLOW if beaten else MIST, "centre")
    # What the next opening will be multiplied by.
    if (times := min(run.streak + 1, world.tuning.streak_cap)) > 1:
        words = f"x{times}"
        badge = pygame.Rect(middle + plate.width // 2 + 2, 3, 2 * text_width(words) + 10, 21)
        draw_plate(surface, badge)
        draw_text(surface, words, (badge.centerx + 1, 6), CYAN, "centre", 2)


def draw_progress(surface: pygame.Surface, world: Overclock, line: pygame.Rect) -> None:
    """The district's number, and how much of it lies behind."""
    words = f"DISTRICT {world.run.district}"
    draw_text(surface, words, line.topleft, MIST)
    left = line.left + text_width(words) + 5
    track = pygame.Rect(left, line.top + 2, max(0, line.right - left - 3), 3)
    done = round(track.width * min(1.0, max(0.0, world.state.player.x - GATE) / LENGTH))
    surface.fill(DUSK, track)
    surface.fill(ASH, (*track.topleft, done, track.height))
    surface.fill(YELLOW, (track.right + 1, line.top, 2, 7))
    surface.fill(WHITE, (track.left + done - 1, line.top + 1, 2, 5))
