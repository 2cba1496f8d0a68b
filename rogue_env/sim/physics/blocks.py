"""Solids that are not plain terrain: doors, thin walls, platforms and crates."""

from mypy_extensions import mypyc_attr

from rogue_env.level.model import Box, Platform

from ..state import CRATE_HALF, Crate


@mypyc_attr(acyclic=True)
class Block:
    """One of them, as it stands at one moment."""

    def __init__(self, left: float, top: float, right: float, bottom: float, metal: bool) -> None:
        self.left, self.top, self.right, self.bottom, self.metal = left, top, right, bottom, metal
        self.solid = True  # if not, it is one-way
        self.thin = False
        self.crate: Crate | None = None
        self.vx = self.vy = 0.0

    def touches(self, box: Box) -> bool:
        left, top, right, bottom = box
        return (
            self.left <= right and self.right >= left and self.top <= bottom and self.bottom >= top
        )

    def contains(self, x: float, y: float) -> bool:
        return self.left < x < self.right and self.top < y < self.bottom


def fixed_block(box: Box, metal: bool, thin: bool) -> Block:
    block = Block(box[0], box[1], box[2], box[3], metal)
    block.thin = thin
    return block


def platform_block(platform: Platform, tick: int) -> Block:
    x, y, vx, vy = platform.track.at(tick)
    block = Block(x, y, x + platform.width, y + platform.height, platform.metal)
    block.solid, block.vx, block.vy = platform.solid, vx, vy
    return block


def crate_block(crate: Crate) -> Block:
    x, y = crate.x, crate.y
    block = Block(x - CRATE_HALF, y - CRATE_HALF, x + CRATE_HALF, y + CRATE_HALF, crate.metal)
    block.vx, block.vy, block.crate = crate.vx, crate.vy, crate
    return block
