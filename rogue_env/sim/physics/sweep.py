"""Moves an actor's box through the terrain, one axis at a time, exactly and at any speed."""

from math import floor
from typing import Final

from rogue_env.level.model import Platform
from rogue_env.level.terrain import Rows
from rogue_env.level.tiles import CONCRETE, ONE_WAY, RAMPS, WEDGES

from ..state import Entity
from .blocks import Block, platform_block

SKIN: Final = 1e-6  # touching is not overlapping
GRIP: Final = 1e-4  # a surface this far inside a box still stops it
_KERB: Final = 0.13  # a step this low, such as a crate's edge, is walked over


def sweep_x(rows: Rows, blocks: list[Block], body: Entity, dx: float) -> float:
    """How much of the move `dx` there is room for."""
    top, bottom = body.y - body.half_height, body.y + body.half_height
    sign, room = (1, dx) if dx > 0 else (-1, -dx)
    edge = body.x + sign * body.half_width
    first, past = floor(edge - sign * SKIN), floor(edge + dx) + sign
    row = floor(top + SKIN)
    while row < bottom - SKIN:
        line, col = rows[row], first
        while col != past:
            if (tile := line[col]) > ONE_WAY:
                face = float(col if sign > 0 else col + 1)
                if tile < CONCRETE:
                    right, low = WEDGES[tile]
                    if right == (sign > 0):
                        face += sign * max(0.0, row + 1 - bottom if low else top - row)
                if -GRIP < (gap := (face - edge) * sign) < room:
                    room = gap
                    break
            col += sign
        row += 1
    for block in blocks:
        if block.solid and block.top < bottom - SKIN and block.bottom > top + SKIN:
            gap = block.left - edge if sign > 0 else edge - block.right
            if -GRIP < gap < room:
                room = gap
    return room * sign


def sweep_y(
    rows: Rows, blocks: list[Block], body: Entity, dy: float, through: bool = False
) -> float:
    """How much of the move `dy` there is room for; `through` ignores one-way platforms."""
    left, right = body.x - body.half_width, body.x + body.half_width
    if dy > 0:
        sign, room, passable = 1, dy, ONE_WAY if through else ONE_WAY - 1
    else:
        sign, room, passable = -1, -dy, ONE_WAY
    edge = body.y + sign * body.half_height
    row, past = floor(edge - sign * GRIP), floor(edge + dy) + sign
    first = floor(left + SKIN)
    while row != past:
        line, col = rows[row], first
        while col < right - SKIN:
            if (tile := line[col]) > passable:
                face = float(row if sign > 0 else row + 1)
                if ONE_WAY < tile < CONCRETE:
                    filled_right, low = WEDGES[tile]
                    if low == (sign > 0):
                        face += sign * max(0.0, col + 1 - right if filled_right else left - col)
                if -GRIP < (gap := (face - edge) * sign) < room:
                    room = gap
            col += 1
        row += sign
    for block in blocks:
        stops = block.solid or passable < ONE_WAY
        if stops and block.left < right - SKIN and block.right > left + SKIN:
            gap = block.top - edge if sign > 0 else edge - block.bottom
            if -GRIP < gap < room:
                room = gap
    return room * sign


def slide(rows: Rows, blocks: list[Block], body: Entity, dx: float) -> bool:
    """Move sideways, up slopes and over kerbs. False if something was in the way."""
    moved = sweep_x(rows, blocks, body, dx)
    body.x += moved
    if moved == dx:
        return True
    rest = dx - moved
    toe = floor(body.x + (body.half_width + GRIP) * (1 if dx > 0 else -1))
    on_ramp = rows[floor(body.y + body.half_height - GRIP)][toe] in RAMPS
    if not (on_ramp or (body.grounded and blocks)):
        return False
    y = body.y
    lift = sweep_y(rows, blocks, body, -(abs(rest) + _KERB if on_ramp else _KERB))
    body.y += lift
    moved = sweep_x(rows, blocks, body, rest)
    if abs(moved) < GRIP:
        body.y = y
        return False
    body.x += moved
    body.y += sweep_y(rows, blocks, body, GRIP - lift)
    return moved == rest


def descend(
    rows: Rows, blocks: list[Block], body: Entity, dy: float, through: bool = False
) -> None:
    """Move down by `dy`, or further to keep to a slope, and note whether the body stands."""
    probe = dy + abs(body.vx) if body.grounded else dy + SKIN
    room = sweep_y(rows, blocks, body, probe, through)
    if room < probe:
        body.y += room
        body.vy = 0.0
        body.grounded = True
    else:
        body.y += dy
        body.grounded = False


def is_buried(rows: Rows, body: Entity) -> bool:
    """Whether the box overlaps a whole solid tile."""
    left, right = body.x - body.half_width + GRIP, body.x + body.half_width - GRIP
    top, bottom = body.y - body.half_height + GRIP, body.y + body.half_height - GRIP
    return any(
        rows[row][col] >= CONCRETE
        for row in range(floor(top), floor(bottom) + 1)
        for col in range(floor(left), floor(right) + 1)
    )


def ride(
    rows: Rows, blocks: list[Block], platforms: list[Platform], body: Entity, tick: int
) -> bool:
    """Let this tick's platforms carry or push a body, adding them to `blocks`.

    False if one crushes it.
    """
    carried, unhurt = False, True
    for platform in platforms:
        was_left, was_top, was_right, was_bottom = platform.box_at(tick - 1)
        block = platform_block(platform, tick)
        left, top, right, bottom = block.left, block.top, block.right, block.bottom
        feet = body.y + body.half_height
        above = was_left - body.half_width < body.x < was_right + body.half_width
        stood = abs(feet - was_top) < GRIP and body.vy >= 0
        if above and (stood or top < feet < was_top + GRIP):
            if left != was_left and stood and not carried:
                body.x += sweep_x(rows, blocks, body, left - was_left)
            if top != feet:
                body.y += sweep_y(rows, blocks, body, top - feet)
            carried = True
        elif platform.solid and _sunk_in(body, block):
            if body.y - body.half_height > was_bottom - GRIP:
                body.y += sweep_y(rows, blocks, body, bottom + body.half_height - body.y)
            else:
                on_right = body.x > (left + right) / 2
                clear = right + body.half_width if on_right else left - body.half_width
                slide(rows, blocks, body, clear - body.x)
        if platform.solid and _sunk_in(body, block):
            unhurt = False
        blocks.append(block)
    return unhurt


def _sunk_in(body: Entity, block: Block) -> bool:
    return body.overlaps(
        block.left + GRIP, block.top + GRIP, block.right - GRIP, block.bottom - GRIP
    )
