"""The player's surroundings as small maps, worked out from the state observation alone.

Half a tile decides whether a saw or a spike hurts. An MLP hardly learns that from lists of offsets,
and from a grid that jumps a whole tile at a time. These maps move smoothly with the player.

Stored weights depend on every value here.
"""

import numpy as np
from numpy.typing import NDArray

from rogue_env.env.layout import (
    PER_SPEED,
    PER_TILE,
    SECTIONS,
    SLICES,
    WINDOW_COLS,
    WINDOW_ROWS,
    index_of,
)
from rogue_env.level.units import TICK_RATE

Array = NDArray[np.float32]

_POINTS = np.arange(-4, 5, dtype=np.float32)  # of a map, in tiles from the player's centre
_GROUND_ROWS, _THREAT_ROWS = slice(2, 9), slice(2, 8)  # little matters far overhead
_TIMES = np.array([[0.0], [0.25], [0.5]], np.float32)  # seconds from now
_GAIN = 2  # the maps are mostly empty, so their weights would be slow to matter

_WINDOW = np.arange(WINDOW_COLS, dtype=np.float32) - WINDOW_COLS // 2
_WINDOW_ROWS = slice((WINDOW_COLS - WINDOW_ROWS) // 2, (WINDOW_COLS + WINDOW_ROWS) // 2)
_IN_TILE = [index_of("player", "tile_x"), index_of("player", "tile_y")]
_ROUTE = [index_of("guidance", name) for name in ("takeoff_dx", "landing_dx", "landing_dy")]

# What may hurt: each section's value for x, y, vx, vy, half the width and height, harm, and the
# time until that changes. Each comes with the factor that makes it tiles or seconds.
_TILES, _SPEED = 1 / PER_TILE, TICK_RATE / PER_SPEED
_MOTION = ("dx", _TILES), ("dy", _TILES), ("vx", _SPEED), ("vy", _SPEED)
_NONE = "present", 0
_THREATS = {
    "fixtures": (
        *_MOTION,
        ("half_width", _TILES),
        ("half_height", _TILES),
        ("hurts", 1),
        ("timer", 1),
    ),
    "enemies": (*_MOTION, ("present", 0.4), ("size", 1), ("hurts", 1), _NONE),
    "shots": (*_MOTION, _NONE, _NONE, ("present", 1), _NONE),
}
_SLOTS = [(section, slot) for section in _THREATS for slot in range(SECTIONS[section][0])]
_PLACES = np.array([[index_of(s, name, slot) for name, _ in _THREATS[s]] for s, slot in _SLOTS]).T
_FACTORS = np.array([[factor for _, factor in _THREATS[s]] for s, _ in _SLOTS], np.float32).T
_IS_FIXTURE = np.array([section == "fixtures" for section, _ in _SLOTS])

_ROWS = 2 * len(_POINTS[_GROUND_ROWS]) + len(_TIMES) * len(_POINTS[_THREAT_ROWS])
SIZE = _ROWS * len(_POINTS) + len(_ROUTE)


def with_close_up(observations: Array) -> Array:
    """Each row, and then `SIZE` more values: the maps, and the next leg of the route."""
    route = np.minimum(np.maximum(observations[:, _ROUTE] * _TILES, -1), 1)
    parts = ground(observations), threats(observations), route
    extra = [_GAIN * part.reshape(len(observations), -1) for part in parts]
    return np.concatenate([observations, *extra], axis=1)


def ground(observations: Array) -> Array:
    """For each row, a map of spikes and one of safe places to land."""
    shapes = observations[:, SLICES["terrain"]][:, ::2].reshape(-1, WINDOW_ROWS, WINDOW_COLS)
    tiles = np.zeros((len(shapes), 2, WINDOW_ROWS, WINDOW_COLS), np.float32)
    tiles[:, 0] = shapes < 0
    tiles[:, 1, 1:] = (shapes[:, 1:] > 0) & (shapes[:, :-1] == 0)
    cover = _cover(_WINDOW - observations[:, _IN_TILE, None] / np.float32(2), 0)
    across, down = cover[:, :1], cover[:, 1:, _WINDOW_ROWS, _GROUND_ROWS]
    return down.swapaxes(2, 3) @ tiles @ across


def threats(observations: Array) -> Array:
    """For each row and time, a map of where harm will be if all keeps its velocity."""
    things = (observations[:, _PLACES] * _FACTORS)[:, :, None]
    place, velocity, half = things[:, :2], things[:, 2:4], things[:, 4:6]
    harm, timer = things[:, 6], things[:, 7]
    hurts = np.where((timer > 0) & (timer <= _TIMES), -harm, harm) > 0
    # A laser, the only such fixture that is long, is observed at its nearest point.
    is_long = _IS_FIXTURE & (half[:, :1] != half[:, 1:])
    centre = place + is_long * np.sign(place) * half
    cover = _cover(centre + _TIMES * velocity, half[..., None])
    across, down = cover[:, 0], cover[:, 1, ..., _THREAT_ROWS] * hurts[..., None]
    maps: Array = np.minimum(down.swapaxes(2, 3) @ across, 1)
    return maps


def _cover(centres: Array, halves: Array | int) -> Array:
    """At each of the points along an axis: 1 within a thing, fading to 0 a tile outside it."""
    reach = 1 + halves - np.abs(centres[..., None] - _POINTS)
    cover: Array = np.minimum(np.maximum(reach, 0), 1)
    return cover
