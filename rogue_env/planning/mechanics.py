"""The traits of all the mechanics in a level, taken together."""

import math
from functools import lru_cache

from rogue_env.level.model import barrels_in
from rogue_env.sim.cache import LevelCache
from rogue_env.sim.pieces.behaviour import ItemBehaviour
from rogue_env.sim.pieces.crates import CRATE_TRAITS
from rogue_env.sim.traits import Traits
from rogue_env.sim.weapons.alt_fires import ALT_FIRES
from rogue_env.sim.weapons.barrels import BEHAVIOURS


@lru_cache(maxsize=32)
def traits_of(cache: LevelCache, armed: bool, spent: int = 0) -> Traits | None:
    """The most that they can do between them; None if any has declared nothing.

    Barrels count only if the player is `armed`, and items unless they are in the mask `spent`.
    """
    level, tuning = cache.level, cache.tuning
    if tuning.antimatter_shots:
        return None
    declared = [skill.traits(tuning) for skill in cache.skills]
    declared += [enemy.traits(tuning) for enemy in set(cache.behaviours)]
    # However many pieces of a kind there are, only one has its effect at a time.
    declared += {
        piece.traits(tuning)
        for piece in cache.pieces
        if not (isinstance(piece, ItemBehaviour) and spent >> piece.item.index & 1)
    }
    if level.crates:
        declared.append(CRATE_TRAITS)
    if armed:
        rows = [tuning.barrels[name] for name in barrels_in(level)]
        declared += [BEHAVIOURS[row.behaviour].traits(tuning) for row in rows]
        declared += [ALT_FIRES[row.alt_fire].traits(tuning) for row in rows if row.alt_fire]
    known = sorted(traits for traits in declared if traits is not None)
    if len(known) < len(declared):
        return None
    carriers = [traits.carries for traits in known if traits.carries]
    return Traits(
        # Nothing is claimed of what two that carry could do by taking turns.
        lifts=any(traits.lifts for traits in known) or len(carriers) > 1,
        supports=any(traits.supports for traits in known),
        blocks=any(traits.blocks for traits in known),
        hurts=max(traits.hurts for traits in known),
        shoves=any(traits.shoves for traits in known),
        speed=math.prod([traits.speed for traits in known]),
        jump=math.prod([traits.jump for traits in known]),
        carries=max(carriers, default=0.0),
        passes_thin_walls=any(traits.passes_thin_walls for traits in known),
        rearms=any(traits.rearms for traits in known),
    )
