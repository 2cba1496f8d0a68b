"""Pictures from the sheets, made ready to draw: outlined, flipped, tinted, and kept."""

from functools import cache, lru_cache

import pygame

from .palette import INK, Colour
from .sheets import Grid, paint, read_sheet

_SHEETS = (
    "operative",
    "barrels",
    "enemies",
    "boss",
    "things",
    "pieces",
    "icons",
    "mods",
    "portraits",
    "logo",
)


@cache
def pictures() -> dict[str, list[Grid]]:
    return {name: art for file in _SHEETS for name, art in read_sheet(f"{file}.txt").items()}


def first_drawn(*names: str) -> str:
    return next(name for name in names if name in pictures())


def sprite(
    name: str, frame: int = 0, facing: int = 1, outline: Colour | None = INK
) -> pygame.Surface:
    """One pixel larger all round if it is outlined. Frames wrap round. Do not draw on it."""
    return _sprite(name, frame % len(pictures()[name]), facing < 0, outline)


@cache
def _sprite(name: str, frame: int, mirrored: bool, outline: Colour | None) -> pygame.Surface:
    picture = pygame.transform.flip(paint(pictures()[name][frame]), mirrored, False)
    return outlined(picture, outline) if outline else picture


@cache
def icon(name: str, colour: Colour) -> pygame.Surface:
    return outlined(paint(pictures()[name][0], {"w": colour}), INK)


def outlined(picture: pygame.Surface, colour: Colour) -> pygame.Surface:
    framed = pygame.Surface((picture.get_width() + 2, picture.get_height() + 2), pygame.SRCALPHA)
    shape = pygame.mask.from_surface(picture)
    for offset in ((1, 0), (0, 1), (2, 1), (1, 2)):
        shape.to_surface(framed, setcolor=colour, unsetcolor=None, dest=offset)
    framed.blit(picture, (1, 1))
    return framed


@lru_cache(maxsize=1024)
def washed(
    picture: pygame.Surface, colour: Colour, share: float, alpha: int = 255
) -> pygame.Surface:
    """A kept picture, `share` of the way to one colour, and translucent."""
    result, kept = picture.copy(), round(255 * (1 - share))
    result.fill((kept, kept, kept, alpha), special_flags=pygame.BLEND_RGBA_MULT)
    result.fill([round(channel * share) for channel in colour], special_flags=pygame.BLEND_RGB_ADD)
    return result


@lru_cache(maxsize=1024)
def turned(picture: pygame.Surface, degrees: int) -> pygame.Surface:
    """A kept picture, turned clockwise."""
    return pygame.transform.rotate(picture, -degrees)


def draw_centred(surface: pygame.Surface, picture: pygame.Surface, at: tuple[float, float]) -> None:
    width, height = picture.get_size()
    surface.blit(picture, (round(at[0]) - width // 2, round(at[1]) - height // 2))


def draw_standing(surface: pygame.Surface, picture: pygame.Surface, feet: tuple[int, int]) -> None:
    """An outlined picture, without the outline's bottom row, which would notch the floor."""
    width, height = picture.get_size()
    surface.blit(picture, (feet[0] - width // 2, feet[1] - height + 1), (0, 0, width, height - 1))
