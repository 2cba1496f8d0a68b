"""What the player can do in a level, in the pause menu's words."""

from collections.abc import Iterator
from typing import NamedTuple

from rogue_env.sim.world import World


class Move(NamedTuple):
    name: str
    icon: str
    words: str


_RECALL = Move("Recall", "aim.back", "Hold {recall} to pull in loose rounds that lie near you.")
_SWAP = Move("Barrels", "goal", "{swap} swaps them. They all share the one magazine.")
_SKILLS = {
    "kick": (
        Move("Kick", "skill.kick", "{kick} shoves and stuns whatever is just ahead."),
        Move("Parry", "skill.kick", "{kick} just as a shot reaches you sends it back."),
    ),
    "dash": (Move("Dash", "skill.dash", "{dash} takes you through thin walls and lasers."),),
    "vault": (Move("Vault", "skill.vault", "Land on an enemy's head to spring higher."),),
    "wall_run": (
        Move("Wall run", "skill.wall_run", "Jump at a wall and hold toward it. {jump} leaps off."),
    ),
    "decoy": (
        Move("Decoy", "skill.decoy", "{gadget} leaves a double that draws their fire."),
        Move("Burst", "skill.decoy", "{gadget} again bursts it, and stuns all who are near."),
    ),
}
_ALT_FIRES = {
    "steer": ("Steer", "Hold {fire}, and your aim bends the round."),
    "slow": ("Focus", "Hold {fire} after a shot: all but you slow down."),
    "air_blast": ("Gust", "Hold {fire} to blow enemies and shots back."),
}
_METER = "{} fill it, and repeats pay less. Once it is full, all but you slow down."


def moves_in(world: World) -> Iterator[Move]:
    if world.tuning.recall_range:
        yield _RECALL
    if len(world.state.player.barrels) > 1:
        yield _SWAP
    barrels = world.tuning.barrels
    for kind, (name, words) in _ALT_FIRES.items():
        if any(barrels[barrel].alt_fire == kind for barrel in world.state.player.barrels):
            yield Move(name, f"alt.{kind}", words)
    for skill, moves in _SKILLS.items():
        if skill in world.level.skills:
            yield from moves
    fills = "Kills, tricks, speed and barrels in turn" if world.level.par else "Kills and tricks"
    yield Move("Meter", "bolt", _METER.format(fills))
