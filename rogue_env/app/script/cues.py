"""Which pool of taunts an event calls for."""

from rogue_env.sim import events as ev
from rogue_env.sim.objectives import LAST_STAGE
from rogue_env.sim.world import World

from ..ammo_watch import has_reclaimer

_LOSSES = {"buried": "buried", "burnt_out": "burnt_out", "pit": "round_fell"}
_ALWAYS: dict[type[ev.Event], str] = {
    ev.LockedIn: "locked_in",
    ev.LockInCleared: "cleared",
    ev.CheckpointReached: "checkpoint",
    ev.CountdownBegan: "captive",
    ev.BystanderRescued: "rescued",
    ev.BystanderHelped: "spared",
    ev.AlarmRose: "alarm",
    ev.ShruggedOff: "laugh",
}
_NEAR = 10.0  # tiles between the hunter and its quarry


def cue_for(world: World, event: ev.Event) -> str | None:
    """Deaths, arrivals and idling need a memory, so the taunter itself notices those."""
    state = world.state
    match event:
        case ev.Hit(target="player"):
            return _hurt(world, event)
        case ev.Hit(target="pulse") if state.boss_stage:
            return "boss_hurt"
        case ev.Healed() if not any(isinstance(e, ev.BystanderHelped) for e in world.events):
            return "healed"
        case ev.RoundLost(cause=cause):
            left = world.magazine - state.rounds_lost
            if not left:
                return "dry" if has_reclaimer(world.level) else "all_lost"
            return "last_round" if left == 1 else _LOSSES[cause]
        case ev.Clicked():
            return "empty"
        case ev.RoundPocketed():
            return "stolen"
        case ev.DoorMoved():
            return _door(world, event)
        case ev.ExitUnlocked() if not world.level.arena:
            return "unlocked"
        case ev.PickedUp(item="stim"):
            return "stim"
        case ev.PickedUp(item=item) if item in world.tuning.barrels:
            return "new_barrel"
        case ev.Scored(stale=True):
            return "stale"
        case ev.Scored(trick=trick) if trick not in ("kill", "bystander"):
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
    return _piece(world, event)


def _piece(world: World, event: ev.Event) -> str | None:
    """For the pieces of fights and puzzles."""
    match event:
        case ev.WaveAnnounced() if not world.state.boss_stage:
            return "wave"
        case ev.Reclaimed(price=price):
            return "reclaimed" if price or world.invulnerable else "reclaimed_free"
        case ev.PlateChanged(on=True):
            return "plate"
        case ev.FloorChanged(how="fell"):
            return "crumbled"
        case ev.Exploded(chained=chained):
            return "chain" if chained else "canister"
        case ev.SupplyReturned(kind=kind) if kind != "stim":
            return "supply"
        case ev.Bounced(off="warden"):
            return "warden"
        case ev.Stunned(kind="warden"):
            return "warden_stunned"
        case ev.BystanderKilled(executed=executed):
            return "executed" if executed else "bystander_shot"
        case ev.PickedUp(item="fragment") | ev.BystanderHelped(gave_fragment=True):
            return "fragment"
        case ev.AntimatterFired() if not any(isinstance(e, ev.ShruggedOff) for e in world.events):
            return "antimatter"
    return _ALWAYS.get(type(event))


def _door(world: World, moved: ev.DoorMoved) -> str | None:
    state, arena, door = world.state, world.level.arena, world.level.doors[moved.door]
    if door.by_hand:
        hunters = (enemy for enemy in state.enemies if enemy.kind == "hunter" and enemy.is_present)
        behind = any((each.x - moved.x) * (state.player.x - moved.x) < 0 for each in hunters)
        return None if moved.opened else "hunter_shut_out" if behind else "hand_door"
    if not moved.opened or (arena and door.index == arena.gate.index):
        return None
    if arena and door.index == arena.floor.index:
        return "boss_floor" if state.boss_stage == LAST_STAGE else None
    if door.closes_after:
        return "timed_door"
    return None if door.can_close else "solved"


def _hurt(world: World, hit: ev.Hit) -> str | None:
    player = world.state.player
    if hit.kind == "toll":
        return None
    if player.health == 1:
        return "nearly_dead"
    if hit.attacker == "hunter":
        return "hunter_hit"
    if hit.kind == "explosion":
        return "own_blast"
    if hit.attacker == "world":
        # Overclock has its own words for its barriers.
        return None if player.swept else "hurt_by_hazard"
    return "hurt"
