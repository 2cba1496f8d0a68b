"""Where to be in the fight with PULSE."""

from typing import Final

from rogue_env.planning.manoeuvre import Manoeuvre
from rogue_env.sim.objectives import BossFight
from rogue_env.sim.state import State

_BOSS_BERTH: Final = 8
_BANK_SHOT_RANGE: Final = 3.6
_BANK_SHOT_SLACK: Final = 0.9
_BESIDE_THE_PIT: Final = 2.5


def fight_boss(state: State, fight: BossFight) -> Manoeuvre:
    """Keep clear of it, except to get at its weakness."""
    player, boss, weakness = state.player, fight.boss(state), fight.weakness(state)
    left, _, right, _ = fight.arena.box
    side = 1 if player.x > boss.x else -1
    if weakness == "pit":
        pit_left, _, pit_right, _ = fight.arena.floor.box
        return Manoeuvre(
            pit_right + _BESIDE_THE_PIT if player.x > pit_left else pit_left - _BESIDE_THE_PIT
        )
    if weakness == "ricochet" and boss.mode in ("stunned", "rest"):
        # A shot down at the floor from mid-jump comes up under it.
        if abs(abs(player.x - boss.x) - _BANK_SHOT_RANGE) < _BANK_SHOT_SLACK:
            return Manoeuvre(player.x, "jump")
        return Manoeuvre(min(max(boss.x + side * _BANK_SHOT_RANGE, left + 1), right - 1))
    x = boss.x + side * _BOSS_BERTH
    return Manoeuvre(x if left + 1.5 < x < right - 1.5 else boss.x - side * _BOSS_BERTH)
