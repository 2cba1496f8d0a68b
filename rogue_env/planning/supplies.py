"""The pickups that give a power, and what has become of them. Each answer is a mask of items."""

from functools import lru_cache
from typing import Final

from rogue_env.sim.cache import LevelCache
from rogue_env.sim.pieces.behaviour import ItemBehaviour
from rogue_env.sim.world import World

_LONG_AFTER: Final = 10**8  # ticks


class Supplies:
    def __init__(self, cache: LevelCache) -> None:
        self._pickups = [
            piece for piece in cache.pieces if isinstance(piece, ItemBehaviour) and piece.lasts()
        ]
        self.all = sum(1 << pickup.item.index for pickup in self._pickups)
        self._fleeting: int | None = None

    def spent(self, world: World) -> int:
        taken, mask = world.state.taken & self.all, 0
        if taken:
            for pickup in self._pickups:
                if taken >> pickup.item.index & 1 and pickup.has_worn_off(world):
                    mask |= 1 << pickup.item.index
        return mask

    def held(self, world: World) -> int:
        """Taken, and still at work."""
        return world.state.taken & self.all & ~self.spent(world)

    def running_out(self, world: World) -> int:
        """Held, and bound to wear off."""
        return world.state.taken & self.all and self.fleeting(world) & self.held(world)

    def fleeting(self, world: World) -> int:
        """Those that wear off, once taken."""
        if self._fleeting is None:
            later = world.fork()
            later.state.tick, later.state.taken = _LONG_AFTER, self.all
            self._fleeting = self.spent(later)
        return self._fleeting

    def untaken(self, world: World) -> int:
        return self.all & ~world.state.taken


@lru_cache(maxsize=16)
def supplies_of(cache: LevelCache) -> Supplies:
    return Supplies(cache)
