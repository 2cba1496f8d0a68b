"""The tileset's picture, from the game's own art."""

import io

import pygame
from PIL import Image

from rogue_env.level import tiles
from rogue_env.level.barrels import BARRELS
from rogue_env.level.maps.vocabulary import ENEMIES, STAMPS, TERRAIN, TILESET, Stamp
from rogue_env.view.camera import TILE
from rogue_env.view.palette import CYAN, RED, WHITE, YELLOW, Colour
from rogue_env.view.scenery.masonry import texture, tile_picture
from rogue_env.view.scenery.themes import theme_named
from rogue_env.view.sprites import first_drawn, icon, sprite

FILE = f"{TILESET}.png"
SIZE = 2 * TILE  # which is also what a new map has in Tiled
COLUMNS = 8
ROWS = max(STAMPS) // COLUMNS + 1
BACKGROUND = "#171b30"

_SPRITES = {
    "start": "operative.idle",
    "exit": "exit.open",
    "crate": "crate_concrete",
    "metal_crate": "crate_metal",
    "reclaimer": "reclaimer.awake",
    "checkpoint": "checkpoint.on",
    "plate": "plate.off",
    "hatch": "hatch.warning",
    "call_point": "supply.call",
    "barrel": "pistol.icon",
}
_TURNS = {"down": 0, "right": 90, "up": 180, "left": 270}


def tileset_picture() -> Image.Image:
    sheet = pygame.Surface((COLUMNS * SIZE, ROWS * SIZE), pygame.SRCALPHA)
    for number, stamp in STAMPS.items():
        sheet.blit(_picture(stamp), corner_of(number))
    return Image.frombytes("RGBA", sheet.get_size(), pygame.image.tobytes(sheet, "RGBA"))


def tileset_png() -> bytes:
    tileset_picture().save(file := io.BytesIO(), "PNG", optimize=True)
    return file.getvalue()


def corner_of(number: int) -> tuple[int, int]:
    return number % COLUMNS * SIZE, number // COLUMNS * SIZE


def _picture(stamp: Stamp) -> pygame.Surface:
    name, variant = stamp.name, stamp.presets[0][1] if stamp.presets else None
    theme, tile = theme_named("streets"), pygame.Surface((SIZE, SIZE), pygame.SRCALPHA)
    if name == "crumbling":
        _fit(tile, sprite(name, outline=None), top=True)
    elif name in TERRAIN:
        _fit(tile, _terrain(name))
    elif name in ENEMIES or name == "hunter":  # to the left, as they start
        _fit(tile, sprite(first_drawn(f"{name}.idle", f"{name}.walk", "thug.idle"), facing=-1))
    elif name == "door":
        _fit(tile, texture(theme, f"door_{variant}"))
    elif name == "switch":
        _fit(tile, sprite("target.live" if variant else "switch.live"))
    elif name == "platform":
        _fit(tile, _terrain(str(variant)))
        _tint(tile, YELLOW)
    elif name == "laser":
        tile.fill(RED, (SIZE // 2 - 3, 0, 6, SIZE))
        tile.fill(WHITE, (SIZE // 2 - 1, 0, 2, SIZE))
        _fit(tile, pygame.transform.rotate(sprite("emitter"), -90), top=True)
        tile = pygame.transform.rotate(tile, _TURNS[str(variant)])
    elif name == "supply":
        _fit(tile, _picture(Stamp(str(variant))))
        _fit(tile, sprite("supply.pad", outline=None))
    elif name in ("lock_in", "arena"):  # it is stretched over a room, which must show through
        colour = RED if name == "lock_in" else CYAN
        tile.fill((*colour, 40))
        _fit(tile, icon("lock" if name == "lock_in" else "skull", colour), middle=True, alpha=110)
    elif name in ("prompt", "spot"):
        _fit(tile, icon("speech" if name == "prompt" else "crosshair", CYAN), middle=True)
    else:
        drawn = f"{name}.icon" if name in BARRELS else _SPRITES.get(name, name)
        _fit(tile, sprite(first_drawn(drawn, "pistol.icon")), middle=name == "saw")
    return tile


def _terrain(name: str) -> pygame.Surface:
    """A block is shown as it is inside a wall, since most are."""
    code = tiles.LEGEND[TERRAIN[name]]
    around = code if code in (tiles.CONCRETE, tiles.METAL) else tiles.EMPTY
    return tile_picture(theme_named("streets"), code, (around,) * 4, 0)


def _fit(
    tile: pygame.Surface,
    picture: pygame.Surface,
    top: bool = False,
    middle: bool = False,
    alpha: int = 255,
) -> None:
    """At twice its size, or as large as fits. It stands on the tile's floor unless told not to."""
    if picture.get_size() not in ((TILE, TILE), (SIZE, SIZE)):
        picture = picture.subsurface(picture.get_bounding_rect())
    scaled = pygame.transform.scale_by(picture, min(2, SIZE / max(picture.get_size())))
    scaled.set_alpha(alpha)
    place = scaled.get_rect(midbottom=(SIZE // 2, SIZE))
    if top or middle:
        place.top = 0 if top else (SIZE - place.height) // 2
    tile.blit(scaled, place)


def _tint(tile: pygame.Surface, colour: Colour) -> None:
    tile.fill([channel // 3 for channel in colour], special_flags=pygame.BLEND_RGB_ADD)
