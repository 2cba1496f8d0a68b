"""Text in pictures."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from unicodedata import normalize

from PIL import ImageFont


@cache
def font(size: int) -> ImageFont.FreeTypeFont:
    """matplotlib's own DejaVu Sans, since Pillow's font has little beyond ASCII."""
    spec = find_spec("matplotlib")  # not imported, which is slow
    assert spec and spec.origin
    file = Path(spec.origin).parent / "mpl-data/fonts/ttf/DejaVuSans.ttf"
    return ImageFont.truetype(str(file), size)


def wrap(parts: list[str], size: int, width: int, gap: str = " ") -> list[str]:
    """Lines no wider than `width`. A part that is wider by itself is broken."""
    length, lines = font(size).getlength, list[str]()
    for part in (normalize("NFC", part) for part in parts):
        if lines and length(lines[-1] + gap + part) <= width:
            lines[-1] += gap + part
            continue
        lines.append("")
        for char in part:
            if length(lines[-1] + char) > width:
                lines.append("")
            lines[-1] += char
    return lines
