"""Two versions of a level, one over the other, with the tiles that differ boxed."""

from collections.abc import Collection

from PIL import Image, ImageDraw

from rogue_env.level.drawing import Cell
from rogue_env.level.model import Level

from .lettering import font
from .level_map import draw_map, fitting_scale
from .map_icons import INK, PAPER

_BOX = "#fff06a"
_AROUND = 24, 8  # columns and rows that are shown beyond the changes
_CAPTION = 28


def draw_changes(old: Level, new: Level, cells: Collection[Cell]) -> Image.Image:
    scale = fitting_scale(old)
    cols, rows = zip(*cells or [(0, 0), (old.width, old.height)], strict=True)
    left, right = max(0, min(cols) - _AROUND[0]), min(old.width, max(cols) + 1 + _AROUND[0])
    top, bottom = max(0, min(rows) - _AROUND[1]), min(old.height, max(rows) + 1 + _AROUND[1])
    height = _CAPTION + (bottom - top) * scale
    page = Image.new("RGB", (max(200, (right - left) * scale), 2 * height), PAPER)
    for place, (title, level) in enumerate({"Before": old, "After": new}.items()):
        chart = draw_map(level, scale)
        pen = ImageDraw.Draw(chart)
        for col, row in cells:
            x, y = col * scale, row * scale
            pen.rectangle((x - 1, y - 1, x + scale, y + scale), outline=_BOX)
        window = chart.crop((left * scale, top * scale, right * scale, bottom * scale))
        page.paste(window, (0, place * height + _CAPTION))
        ImageDraw.Draw(page).text((4, place * height + 5), title, INK, font(16))
    return page
