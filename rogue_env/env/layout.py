"""The layout of the state observation. `docs/observations.md` says what each value means."""

from itertools import accumulate
from typing import Final

# Stored with trained weights. Raise it when the meaning or place of any value changes.
VERSION = 1

BOUND: Final = 5.0
PER_TILE: Final = 0.25  # distances: four tiles to 1
PER_SPEED: Final = 6.0  # velocities: ten tiles a second to 1
PER_TICK: Final = 1 / 60  # times: a second to 1

WINDOW_COLS: Final = 17
WINDOW_ROWS: Final = 11

# fmt: off
PLAYER = (
    "tile_x", "tile_y", "vx", "vy", "facing", "grounded", "can_jump", "blocked", "aim",
    "jump_held", "fire_held", "recall_held", "swap_held", "skill_held",
    "health_share", "health", "mercy", "loaded", "ammo", "rounds_out", "rounds_lost", "gun_wait",
    "dashing", "wall", "stim", "dash_wait", "kick_wait", "decoy_wait", "decoy_out",
    "barrels", "barrel_rounds", "barrel_pierces", "barrel_rolls",
    "meter", "slowed", "exit_unlocked", "enemies_left", "boss_stage", "time_used", "swept",
)
RULES = (
    "run_speed", "jump_height", "jump_length", "recall_range", "burn_out", "hard", "must_clear",
    "dash", "wall_run", "vault", "kick", "decoy",
)
AIM = ("dx", "dy", "comes_back", "caught", "enemies", "switch", "hits_goal", "end_dx", "end_dy")
GUIDANCE = (
    "goal_dx", "goal_dy", "distance", "no_route", "to_shoot", "to_fetch", "to_fight", "swap",
    "heading", "takeoff_dx", "takeoff_dy", "landing_dx", "landing_dy",
    "jump", "drop", "dash", "climb", "ride", "arrived", "shot_facing", "shot_aim", "shot_rise",
)
ENEMY = (
    "present", "dx", "dy", "vx", "vy", "facing", "size", "metal", "armour", "hurts", "sight",
    "cloaked", "winding_up", "attacking", "helpless", "timer", "intent", "reach_dx", "reach_dy",
)
SHOT = ("present", "dx", "dy", "vx", "vy")
ROUND = ("present", "dx", "dy", "flying", "recallable", "carried", "bomb")
FIXTURE = (
    "present", "dx", "dy", "vx", "vy", "half_width", "half_height",
    "hurts", "timer", "footing", "metal", "heals", "useful",
)
TERRAIN = ("shape", "material")
# fmt: on

# name: (slots, the values of one slot)
SECTIONS = {
    "player": (1, PLAYER),
    "rules": (1, RULES),
    "aim": (1, AIM),
    "guidance": (1, GUIDANCE),
    "enemies": (5, ENEMY),
    "shots": (4, SHOT),
    "rounds": (3, ROUND),
    "fixtures": (5, FIXTURE),
    "terrain": (WINDOW_ROWS * WINDOW_COLS, TERRAIN),
}
_ENDS = list(accumulate(slots * len(names) for slots, names in SECTIONS.values()))
SLICES = {
    name: slice(start, end) for name, start, end in zip(SECTIONS, [0, *_ENDS], _ENDS, strict=False)
}
SIZE = _ENDS[-1]


def index_of(section: str, name: str, slot: int = 0) -> int:
    names = SECTIONS[section][1]
    return SLICES[section].start + slot * len(names) + names.index(name)
