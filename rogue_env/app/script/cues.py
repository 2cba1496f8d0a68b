"""Which pool of taunts an event calls for."""

from rogue_env.sim import events as ev
from rogue_env.sim.objectives import LAST_STAGE
from rogue_env.sim.world import World

_LOSSES = {"buried": "buried", "burnt_out": "burnt_out", "pit": "round_fell"}
_NEAR = 10.0  # tiles between the hunter and its quarry


def cue_for(world: World, event: ev.Event) -> str | None:
    """Deaths, arrivals and idling need a memory, so the taunter itself notices those."""
    state = world.state
    match event:
        case ev.Hit(target="player"):
            return _hurt(world, event)
        case ev.Hit(target="pulse") if state.boss_stage:
            return "boss_hurt"
        case ev.Healed():
            return "healed"
        case ev.RoundLost(cause=cause):
            left = world.magazine - state.rounds_lost
            return "all_lost" if not left else "last_round" if left == 1 else _LOSSES[cause]
        case ev.Clicked():
            return "empty"
        case ev.RoundPocketed():
            return "stolen"
        case ev.DoorMoved(opened=True):
            arena = world.level.arena
            if not arena or event.door not in (arena.gate.index, arena.floor.index):
                return "solved"
            return "boss_floor" if state.boss_stage == LAST_STAGE else None
        case ev.ExitUnlocked() if not world.level.arena:
            return "unlocked"
        case ev.PickedUp(item="stim"):
            return "stim"
        case ev.PickedUp(item=item) if item in world.tuning.barrels:
            return "new_barrel"
        case ev.Scored(stale=True):
            return "stale"
        case ev.Scored(trick=trick) if trick != "kill":
            return trick
        case ev.Crashed():
            return "overclock_barrier"
        case ev.GatePassed():
            return "overclock_district"
        case ev.MeterFilled():
            return "meter_full"
        case ev.HunterAnnounced():
            return "hunter_coming"
        case ev.Bounced(off="hunter"):
            return "hunter_shot"
        case ev.HunterPinged(distance=distance) if distance < _NEAR:
            return "hunter_near"
        case ev.BossStage(stage=stage):
            return f"boss_{stage}"
        case ev.Stunned(kind="pulse") if state.boss_stage == 1:
            return "boss_stunned"
    return None


def _hurt(world: World, hit: ev.Hit) -> str | None:
    player = world.state.player
    if player.health == 1:
        return "nearly_dead"
    if hit.attacker == "hunter":
        return "hunter_hit"
    if hit.attacker == "world":
        # Overclock has its own words for its barriers.
        return None if player.swept else "hurt_by_hazard"
    return "hurt"
