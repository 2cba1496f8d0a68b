"""A movement, told by as few points as keep it true."""

import math
from collections.abc import Iterable

Keyframe = tuple[float, float, float]  # a time, x and y
_Speeds = list[tuple[float, float]]  # the least and the most, for each axis
_ANY_SPEED = [(-math.inf, math.inf)] * 2


def keyframes(samples: Iterable[Keyframe], tolerance: float = 0.06) -> list[Keyframe]:
    """Going evenly from each to the next misses no sample by over `tolerance` on either axis."""
    kept: list[Keyframe] = []
    last: Keyframe | None = None
    for sample in samples:
        if last is None:
            kept.append(last := sample)
            speeds = _ANY_SPEED
        elif sample[0] > last[0]:
            exact = _speeds(kept[-1], sample, 0, _ANY_SPEED)
            if not all(a <= v <= b for (a, b), (v, _) in zip(speeds, exact, strict=True)):
                kept.append(last)
                speeds = _ANY_SPEED
            speeds, last = _speeds(kept[-1], sample, tolerance, speeds), sample
    if last and last is not kept[-1]:
        kept.append(last)
    return [(time, round(x, 2), round(y, 2)) for time, x, y in kept]


def _speeds(start: Keyframe, end: Keyframe, tolerance: float, among: _Speeds) -> _Speeds:
    """Those that lead from the start to near enough the end."""
    time = end[0] - start[0]
    return [
        (max(least, (to - at - tolerance) / time), min(most, (to - at + tolerance) / time))
        for at, to, (least, most) in zip(start[1:], end[1:], among, strict=True)
    ]
