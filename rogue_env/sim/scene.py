"""A read-only view of one moment: what a ray, a round in flight or a player has to go by.

The world gives the true scene. Planning makes others, such as one that holds only what stays put,
or one with the enemies where they were last seen, and asks the same rules about them.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from mypy_extensions import mypyc_attr

from rogue_env.level.model import Box
from rogue_env.level.terrain import Terrain
from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS

from .physics.blocks import Block, crate_block, platform_block
from .state import Crate, Enemy, Shot, State

if TYPE_CHECKING:
    from .cache import LevelCache


# Enemies sleep beyond this: the view, the camera's lead, and how far the player may stray before
# the sleepers are sorted out again.
WAKE_X: Final = SCREEN_COLS / 2 + 6
WAKE_Y: Final = SCREEN_ROWS / 2 + 5.5
STRAY: Final = 2.0


@mypyc_attr(acyclic=True)
class Scene:
    def __init__(
        self,
        cache: LevelCache,
        terrain: Terrain,
        state: State | None,
        x: float,
        y: float,
        enemies: list[Enemy],
        shots: list[Shot],
        crates: list[Crate],
    ) -> None:
        """Without a state there are no platforms, and no enemies or crates but those given."""
        self.cache, self.terrain, self._state = cache, terrain, state
        self.x, self.y = x, y  # the player's place
        self.enemies, self.shots, self.crates = enemies, shots, crates  # those that are awake

    def showing(self, enemies: list[Enemy], shots: list[Shot]) -> Scene:
        """The same moment, with these in place of the enemies nearby and their shots."""
        return Scene(
            self.cache, self.terrain, self._state, self.x, self.y, enemies, shots, self.crates
        )

    def enemies_around(self, x: float, y: float, wide: float, tall: float) -> list[Enemy]:
        """At least the enemies that reach into a box; it may include the dead and the absent."""
        state = self._state
        if state is None or (
            abs(x - state.woken_x) + wide < WAKE_X - STRAY
            and abs(y - state.woken_y) + tall < WAKE_Y - STRAY
        ):
            return self.enemies
        return state.enemies

    def crates_around(self, x: float, y: float) -> list[Crate]:
        """At least the crates within a ray's reach."""
        state = self._state
        if state is None or abs(x - state.woken_x) < STRAY + 1 > abs(y - state.woken_y):
            return self.crates
        return state.crates

    def blocks(self, x: float, y: float, box: Box, crates: list[Crate]) -> list[Block]:
        """The closed doors, thin walls, solid platforms and `crates` that touch a box, which lies
        within a ray's reach of (x, y)."""
        near, state = self.cache.in_range.at(x, y), self._state
        blocks = [block for block in near.barriers(self.terrain.open_doors) if block.touches(box)]
        if state is not None:
            for platform in near.solid_platforms:
                block = platform_block(platform, state.tick)
                if block.touches(box):
                    blocks.append(block)
        left, top, right, bottom = box
        for crate in crates:
            if left - 1 < crate.x < right + 1 and top - 1 < crate.y < bottom + 1:
                block = crate_block(crate)
                if block.touches(box):
                    blocks.append(block)
        return blocks


def still_scene(
    cache: LevelCache, terrain: Terrain, x: float, y: float, enemies: list[Enemy]
) -> Scene:
    """Only what stays put, and `enemies`, with the player at (x, y)."""
    return Scene(cache, terrain, None, x, y, enemies, [], [])
