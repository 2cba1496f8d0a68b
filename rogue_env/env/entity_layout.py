"""The layout of the entity observation. `docs/observations.md` says what each value means."""

from typing import Final

import gymnasium
import numpy as np

from rogue_env.level.tiles import SOLIDS

from . import layout

# The camera may stand anywhere that keeps the player on screen.
REACH_X: Final = 30
REACH_Y: Final = 17
MOST_THINGS: Final = 128
PER_TILE: Final = 0.125  # of things: eight tiles to 1

# fmt: off
HUD = (
    "locked_in", "switches_left", "boss_health", "alarm", "countdown", "stim_left", "antimatter",
    "alt_firing", "alt_fire_wait", "floor", "offer_left", "offer_none", "offer_right",
)
THING = (
    "present", "kind", "dx", "dy", "vx", "vy", "half_width", "half_height",
    "hurts", "timer", "footing", "metal", "heals", "useful",
    "facing", "health", "armour", "sight", "cloaked", "winding_up", "attacking", "helpless",
    "intent", "reach_dx", "reach_dy", "recallable",
)
# New ones go at the end. An enemy or a piece that is not listed is "other".
KINDS = (
    "none", "other", "exit", "switch", "plate", "door", "platform", "saw", "laser", "crumble",
    "hatch", "supply", "call_point", "execution", "terminal", "crate", "canister",
    "small_medkit", "large_medkit", "stim", "reclaimer", "checkpoint", "fragment", "barrel",
    "flying_round", "loose_round", "carried_round", "roller", "shot", "parried_shot", "decoy",
    "thug", "robocop", "drone", "sentry", "scavenger", "gunner", "lurker", "snare", "warden",
    "bystander", "hunter", "pulse",
)
# fmt: on
PLAYER = (*layout.PLAYER, *layout.RULES, *(f"aim_{name}" for name in layout.AIM), *HUD)
TILES_SHAPE = 2 * REACH_Y + 1, 2 * REACH_X + 1


def space() -> gymnasium.spaces.Dict:
    most = np.full((MOST_THINGS, len(THING)), layout.BOUND, np.float32)
    most[:, THING.index("kind")] = 255
    box = gymnasium.spaces.Box
    return gymnasium.spaces.Dict(
        player=box(-layout.BOUND, layout.BOUND, (len(PLAYER),), np.float32),
        tiles=box(0, max(SOLIDS), TILES_SHAPE, np.uint8),
        things=box(-layout.BOUND, most, most.shape, np.float32),
    )
