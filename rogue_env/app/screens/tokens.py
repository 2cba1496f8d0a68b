"""The things that a player collects, as the menus show them: fragments and medals."""

import pygame

from rogue_env.sim.rank import Medal
from rogue_env.view.palette import ASH, CYAN, DUSK, INK, SLATE, VIOLET, WHITE, YELLOW, Colour, mix
from rogue_env.view.sheets import paint, parse_sheet
from rogue_env.view.sprites import draw_centred

MEDALS: dict[Medal, Colour] = {"time": CYAN, "rounds": YELLOW}

# w is its outline, m its face and k what is stamped on it.
_ART = parse_sheet(
    """
@ fragment
...w...
..wmw..
.wmkmw.
wmkkkmw
.wmkmw.
..wmw..
...w...
@ time
..wwwww..
.wmmmmmw.
wmmmkmmmw
wmmmkmmmw
wmmmkkkmw
wmmmmmmmw
wmmmmmmmw
.wmmmmmw.
..wwwww..
@ rounds
..wwwww..
.wmmmmmw.
wmmmkmmmw
wmmkkkmmw
wmmkkkmmw
wmmkkkmmw
wmmkkkmmw
.wmmmmmw.
..wwwww..
""",
    __name__,
)


def draw_fragment(surface: pygame.Surface, at: tuple[int, int], found: bool) -> None:
    colours = {"w": WHITE, "m": VIOLET} if found else {"w": ASH, "m": None, "k": None}
    draw_centred(surface, paint(_ART["fragment"][0], colours), at)


def draw_medal(
    surface: pygame.Surface, at: tuple[int, int], medal: Medal, earned: bool, scale: int = 1
) -> None:
    face = MEDALS[medal]
    colours = (
        {"w": mix(face, WHITE, 0.6), "m": face} if earned else {"w": SLATE, "m": INK, "k": DUSK}
    )
    draw_centred(surface, pygame.transform.scale_by(paint(_ART[medal][0], colours), scale), at)
