"""`preview`."""

import io
from pathlib import Path
from typing import Annotated

from PIL import Image

from rogue_env.level.load import load_level

from ..preview.picture import draw_preview
from ..support.errors import UsageError
from ..support.progress import say
from .options import LevelName, Seed, output, write


def preview(
    level: LevelName,
    out: Annotated[Path, output("--out", "The picture to write, such as level.png.")],
    seed: Seed = 0,
) -> None:
    """Draw the whole level: its links, its patrols and what can be reached."""
    kind = Image.registered_extensions().get(out.suffix.lower() or ".png")
    if kind not in Image.SAVE:
        raise UsageError(f"cannot write a picture as {out.suffix}; use .png")
    loaded = load_level(level)
    say(f"Drawing {level}")
    picture = io.BytesIO()
    draw_preview(loaded).convert("RGB").save(picture, kind)
    write(out, picture.getvalue())
