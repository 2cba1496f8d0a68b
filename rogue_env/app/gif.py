"""A replay as an animated GIF. It needs no display."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

from rogue_env.level.units import TICK_RATE, ticks
from rogue_env.view.renderer import SIZE, Renderer

from .playback import Playback

_LINGER = ticks(1)  # after the end, for the death or the victory
_LEAD_IN = ticks(2)  # unseen, for the camera to settle
_UNCHANGED = 255  # the transparent colour
_TRAILER = b";"


@dataclass(frozen=True)
class Clip:
    start: float = 0.0  # seconds
    seconds: float = 86_400.0
    scale: int = 1
    fps: int = 20
    colours: int = _UNCHANGED


def make_gif(playback: Playback, clip: Clip) -> bytes:
    # Frame by frame: `Image.save` would hold every frame of a long replay in memory.
    palette, size = _palette(playback, clip), (SIZE[0] * clip.scale, SIZE[1] * clip.scale)
    data, previous = bytearray(), None
    for number, picture in enumerate(pictures(playback, clip)):
        frame = picture.quantize(palette=palette, dither=Image.Dither.NONE).resize(size)
        pixels, versions = np.asarray(frame), [frame]
        if previous is None:
            blank = frame.copy()
            blank.putpalette(bytes(palette.getpalette() or ()).ljust(3 * 256, b"\0"))
            data += b"".join(GifImagePlugin.getheader(blank, info={"loop": 0})[0])
        else:  # the changes alone are smaller, unless the view scrolls
            versions.append(frame.copy())
            versions[1].paste(_UNCHANGED, mask=Image.fromarray(pixels == previous))
        hundredths = 100 * (number + 1) // clip.fps - 100 * number // clip.fps
        data += min((_encode(version, hundredths) for version in versions), key=len)
        previous = pixels
    return bytes(data) + _TRAILER


def pictures(playback: Playback, clip: Clip) -> Iterator[Image.Image]:
    renderer, first = Renderer(), ticks(clip.start)
    last = min(first + clip.seconds * TICK_RATE, playback.length + _LINGER)
    now = max(0, first - _LEAD_IN)
    playback.seek(now)
    for number in count():
        due = first + number * TICK_RATE // clip.fps
        if due >= last:
            return
        for _ in range(due - now):
            if playback.ended:
                renderer.linger(playback.world)
            else:
                events = playback.step()  # which may swap the world
                renderer.hear(playback.world, events)
        now = due
        yield Image.frombytes(
            "RGB", SIZE, pygame.image.tobytes(renderer.draw(playback.world), "RGB")
        )


def _palette(playback: Playback, clip: Clip) -> Image.Image:
    """One for the whole clip, so that nothing flickers."""
    seen: Counter[object] = Counter()
    for picture in pictures(playback, clip):
        seen.update({colour: n for n, colour in picture.getcolors(SIZE[0] * SIZE[1]) or ()})
    # By the root of its share, so that the backdrop does not crowd out the small bright things.
    weights = np.sqrt(np.array(list(seen.values())) / seen.total() * 1e7).astype(int) + 1
    swatch = np.array(list(seen), np.uint8).repeat(weights, axis=0)
    return Image.fromarray(swatch[None]).quantize(
        clip.colours, Image.Quantize.MAXCOVERAGE, kmeans=1
    )


def _encode(frame: Image.Image, hundredths: int) -> bytes:
    chunks = GifImagePlugin.getdata(
        frame, duration=10 * hundredths, transparency=_UNCHANGED, disposal=1
    )
    return b"".join(chunks)
