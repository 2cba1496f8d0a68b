"""A contact sheet: many generated levels as one picture."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from rogue_env.level.generate import generate_level, split_of
from rogue_env.level.load import load_level
from rogue_env.level.model import foes

from .lettering import font
from .level_map import draw_map
from .map_icons import INK, PAPER

_SCALE = 6  # pixels to a tile
_WIDTH = 2_460
_GAP = 20
_CAPTION = 22


def draw_sheet(seeds: Sequence[int], difficulties: Sequence[float], version: int) -> Image.Image:
    """The levels in reading order, each under its caption."""
    placed: list[tuple[int, int, str, Image.Image]] = []
    x = y = bottom = _GAP
    for seed, difficulty in zip(seeds, difficulties, strict=True):
        level = load_level(generate_level(seed, difficulty, version))
        picture = draw_map(level, _SCALE)
        if x + picture.width + _GAP > _WIDTH:
            x, y = _GAP, bottom
        odds = f"{len(foes(level.spawns, level.tuning))} enemies, {level.magazine} rounds"
        about = odds if version else f"exit {level.exit_rule}"
        facts = f"{split_of(seed)}, difficulty {difficulty:g}, {about}"
        placed.append((x, y, f"{seed}: {facts}", picture))
        x += picture.width + _GAP
        bottom = max(bottom, y + _CAPTION + picture.height + _GAP)
    right = max(x + picture.width for x, _, _, picture in placed) + _GAP
    page = Image.new("RGB", (right, bottom), PAPER)
    pen = ImageDraw.Draw(page)
    for x, y, caption, picture in placed:
        pen.text((x, y), caption, INK, font(14))
        page.paste(picture, (x, y + _CAPTION))
    return page
