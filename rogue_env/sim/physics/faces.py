"""The terrain's exposed faces, a chunk at a time.

Faces are merged along their length and none lies inside a solid, so there is no seam to hit.
"""

from typing import Final

from rogue_env.level import tiles
from rogue_env.level.model import Level
from rogue_env.level.terrain import open_terrain

CHUNK: Final = 64
REACH: Final = 16  # a chunk holds all that lies this near to it

# Materials, which are also pymunk's filter categories.
CONCRETE: Final = 1
METAL: Final = 2
ONE_WAY: Final = 4

Segment = tuple[tuple[int, int], tuple[int, int], int]  # its ends, and its material


def _face_table(side_is_right: bool | None, side_is_bottom: bool | None) -> bytes:
    """For each tile code, the material of that side if the tile fills it, else 0."""
    table = bytearray(256)
    for code in tiles.SOLIDS - tiles.THIN:
        right, bottom = tiles.WEDGES.get(code, (side_is_right, side_is_bottom))
        if right == side_is_right if side_is_bottom is None else bottom == side_is_bottom:
            table[code] = METAL if code in tiles.METALS else CONCRETE
    return bytes(table)


_TOP: Final = _face_table(None, False)
_BOTTOM: Final = _face_table(None, True)
_LEFT: Final = _face_table(False, None)
_RIGHT: Final = _face_table(True, None)


def faces_of(level: Level, chunk_x: int, chunk_y: int, one_ways: bool) -> list[Segment]:
    """Floors and ceilings, then walls, then slopes. pymunk settles a tie by that order."""
    left = max(-1, chunk_x * CHUNK - REACH - 1)
    right = min(level.width + 1, (chunk_x + 1) * CHUNK + REACH + 1)
    top, bottom = chunk_y * CHUNK - REACH - 1, (chunk_y + 1) * CHUNK + REACH + 1
    if left >= 0 and right <= level.width:  # only the side walls go on above and below the map
        top, bottom = max(top, -1), min(bottom, level.height + 1)
    wall, nothing = bytes([tiles.CONCRETE]), bytes(level.width)
    lines = _lasting_tiles(level) if one_ways and level.crumbles else list(level.tiles)
    rows = [
        (wall + (lines[row] if 0 <= row < level.height else nothing) + wall)[left + 1 : right + 1]
        for row in range(top, bottom)
    ]
    grid, width = b"".join(rows), right - left
    columns = [grid[col::width] for col in range(width)]

    found: list[Segment] = []
    for line in range(1, len(rows)):
        for start, end, material in _runs(rows[line - 1], rows[line], _BOTTOM, _TOP, one_ways):
            found.append(((left + start, top + line), (left + end, top + line), material))
    for line in range(1, width):
        for start, end, material in _runs(columns[line - 1], columns[line], _RIGHT, _LEFT, False):
            found.append(((left + line, top + start), (left + line, top + end), material))
    for at in range(len(grid)):
        if tiles.ONE_WAY < (code := grid[at]) < tiles.CONCRETE:
            x, y = left + at % width, top + at // width
            rise = int(tiles.WEDGES[code][0] == tiles.WEDGES[code][1])
            material = METAL if code in tiles.METALS else CONCRETE
            found.append(((x, y + rise), (x + 1, y + 1 - rise), material))
    return found


def _lasting_tiles(level: Level) -> list[bytes]:
    """Without the crumbling floor, which bodies meet as blocks."""
    bare = open_terrain(level).without_crumbles((1 << len(level.crumbles)) - 1)
    return [row[: level.width] for row in bare.rows]


def _runs(
    near: bytes, far: bytes, near_sides: bytes, far_sides: bytes, one_ways: bool
) -> list[tuple[int, int, int]]:
    """(start, end, material) of each stretch of face between two lines of tiles."""
    runs: list[tuple[int, int, int]] = []
    start = last = 0
    for at in range(len(near)):
        before, after = near_sides[near[at]], far_sides[far[at]]
        material = 0 if before and after else before | after
        if one_ways and not material and far[at] == tiles.ONE_WAY:
            material = ONE_WAY
        if material != last:
            if last:
                runs.append((start, at, last))
            start, last = at, material
    if last:
        runs.append((start, len(near), last))
    return runs
