"""`preview`."""

import io
import struct
from pathlib import Path
from typing import Annotated

from PIL import Image

from rogue_env.level.load import level_files, load_level
from rogue_env.outputs import Outputs

from ..preview.picture import draw_preview
from ..support.errors import UsageError
from ..support.progress import say
from .options import LevelName, Seed, output


def preview(
    level: LevelName,
    out: Annotated[Path, output("--out", "The picture to write, such as level.png.")],
    seed: Seed = 0,
) -> None:
    """Draw the whole level: its links, its patrols and what can be reached."""
    kind = Image.registered_extensions().get(out.suffix.lower() or ".png")
    if kind not in Image.SAVE:
        raise UsageError(f"cannot write a picture as {out.suffix}; use .png")
    outputs = Outputs([out], level_files(level))
    loaded = load_level(level)
    say(f"Drawing {level}")
    picture = io.BytesIO()
    drawn = draw_preview(loaded).convert("RGB")
    try:
        drawn.save(picture, kind)
    except (
        OSError,
        ValueError,
        struct.error,
    ) as error:  # too wide for the format, say
        raise UsageError(f"cannot write this picture as {out.suffix}: {error}; use .png") from None
    with outputs:
        outputs.write(out, picture.getvalue())
