"""Every cell that the player could possibly get to, for proofs that a place is out of reach.

The navigation graph errs toward too few edges. This errs toward too many cells: each allowance
below is at least what the rules give, so a cell outside the envelope cannot be reached.
"""

import math
from collections.abc import Iterable
from functools import lru_cache

from rogue_env.level import tiles
from rogue_env.level.model import Box
from rogue_env.level.motion import HALF_WIDTH
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import TICK_RATE, ticks
from rogue_env.navigation.boards import SKY, Boards, whole_map
from rogue_env.sim.cache import LevelCache
from rogue_env.sim.traits import Traits


class Envelope:
    """Follows the cell that the player's feet are in."""

    def __init__(self, cache: LevelCache, doors_open: int, traits: Traits) -> None:
        level, tuning = cache.level, cache.tuning
        self.traits = traits
        self.boards = boards = Boards(cache.terrain(doors_open), whole_map(level))
        wedges = boards.of_tiles(tiles.WEDGES)
        self._hollow = boards.open | wedges
        self._air = self._hollow | (boards.thin if traits.passes_thin_walls else 0)
        self._tracks = [
            self._air & self._around(each.piece.box)
            for each in cache.pieces
            if (own := each.traits(tuning)) and (own.supports or own.blocks)
        ]
        # Spikes throw the player upward, and a dash leaves one standing in a thin wall's place.
        self._springs = self._air & (
            boards.floor | wedges | boards.thin | self._spread(boards.spikes)
        )

        self._motion = motion = cache.motion
        self._speed = motion.speed * traits.speed
        self._height = motion.height * traits.jump
        self._extra_ticks = motion.coyote + 1.0
        self._extra_tiles = 1 + 2 * HALF_WIDTH + tuning.corner_correction + traits.carries
        self._falls = 2 if traits.carries else 1  # how often one flight can begin falling afresh
        self._blow_depth, self._blow_ticks = math.inf, ticks(tuning.mercy_time)
        if traits.hurts and tuning.max_health > 1:
            self._allow_for_blows(tuning, traits.hurts)
        self._rise = int(self._height + tuning.corner_correction + motion.rise_gravity)
        self._weightless = traits.lifts or self._blow_depth <= 0.5 or self._rise >= SKY

    def reach(self, col: int, row: int, footholds: Iterable[Box] = ()) -> int:
        """The board of cells that a player with its feet in one cell might ever have them in."""
        start = 1 << self.boards.cell(col, max(-SKY, row))
        if self._weightless:
            return self.flood(start, self._air)
        springs = self._springs
        for box in footholds:
            springs |= self._around(box)
        reached, launched, fresh = start, 0, start
        fallen: dict[int, int] = {}
        while fresh:
            launched |= fresh
            reached |= self._fly(fresh, fallen)
            footing = reached & springs
            for track in self._tracks:
                if reached & track:
                    footing |= track
            fresh = footing & ~launched
        return reached

    def touches(self, reached: int, box: Box) -> bool:
        return bool(reached & self._around(box))

    def flood(self, cells: int, through: int) -> int:
        stride = self.boards.stride
        while True:
            grown = cells | (cells << 1 | cells >> 1 | cells << stride | cells >> stride) & through
            if grown == cells:
                return cells
            cells = grown

    def line_of_fire(self, reached: int) -> int:
        """Every cell that a round fired from `reached` might get to."""
        return self.flood(reached, self._hollow | self.boards.thin)

    def _allow_for_blows(self, tuning: Tuning, force: float) -> None:
        """A hit in mid-air is a small second jump, and can come again once it can hurt again."""
        motion = self._motion
        lift = tuning.knockback_height * force
        hop_ticks = motion.launch_for(lift) / motion.rise_gravity
        self._height += lift
        self._speed = max(self._speed, force * tuning.knockback_speed / TICK_RATE)
        self._extra_ticks += hop_ticks
        self._falls += 1
        falling = max(0.0, self._blow_ticks - hop_ticks)
        # However fast it ends up falling, it covers at least half of that speed on average.
        fallen = min(motion.fall_gravity * falling, motion.max_fall) * falling / 2
        self._blow_depth = fallen - lift

    def _sideways(self, depth: int) -> int:
        """The most cells that a flight can cross before the feet are `depth` below its top."""
        motion = self._motion
        drop = self._height - self._rise + depth + 0.5
        airtime = math.sqrt(2 * self._height / motion.rise_gravity) + self._extra_ticks
        airtime += self._falls * motion.ticks_to_fall(max(0.0, drop) / self._falls)
        if drop >= self._blow_depth:
            airtime += drop // self._blow_depth * self._blow_ticks
        return int(self._speed * airtime + self._extra_tiles)

    def _fly(self, starts: int, fallen: dict[int, int]) -> int:
        """The cells that one flight can reach. `fallen` keeps those that deep falls have passed.

        `by_sides[n]` holds the cells reached with at most n cells crossed sideways.
        """
        stride = self.boards.stride
        # Without the rows above, which would make a flight cost as much as the level is tall.
        skipped = max(0, (starts & -starts).bit_length() // stride - self._rise - 1) * stride
        air = self._air >> skipped
        by_sides = _widen([starts >> skipped], self._sideways(0), air)
        for _ in range(self._rise):
            by_sides = _widen([at | at >> stride & air for at in by_sides], 0, air)
        reached, depth = by_sides[-1], 0
        known = {sides: cells >> skipped for sides, cells in fallen.items()}
        passed: dict[int, int] = {}
        while any(by_sides):
            depth += 1
            most = min(self._sideways(depth), stride)
            by_sides = _widen([at << stride & air for at in by_sides], most, air)
            reached |= by_sides[-1]
            if most == stride:  # from here on one fall is like another, and need not be repeated
                for sides, cells in enumerate(by_sides):
                    by_sides[sides] = cells ^ cells & known.get(sides, 0)
                    passed[sides] = passed.get(sides, 0) | cells
        for sides, cells in passed.items():
            fallen[sides] = fallen.get(sides, 0) | cells << skipped
        return reached << skipped

    def _spread(self, cells: int) -> int:
        cells |= cells << 1 | cells >> 1
        return cells | cells << self.boards.stride | cells >> self.boards.stride

    def _around(self, box: Box) -> int:
        """Where the feet can be while the body touches a box, or stands on it."""
        left, top, right, bottom = box
        cells = int(left), int(top), int(right - 1e-6) + 1, int(bottom - 1e-6) + 1
        return self._spread(self.boards.of_area(cells))


def _widen(by_sides: list[int], most: int, air: int) -> list[int]:
    by_sides += by_sides[-1:] * (most + 1 - len(by_sides))
    for sides in range(1, len(by_sides)):
        last = by_sides[sides - 1]
        by_sides[sides] |= last | (last << 1 | last >> 1) & air
    return by_sides


@lru_cache(maxsize=32)
def envelope_of(cache: LevelCache, doors_open: int, traits: Traits) -> Envelope:
    return Envelope(cache, doors_open, traits)
