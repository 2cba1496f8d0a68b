"""Which effect an event makes, and where it is heard."""

import math

from rogue_env.sim import events as ev
from rogue_env.sim.world import World

_NEAR, _FAR = 6.0, 26.0  # tiles: full volume within the one, silence beyond the other
_HARD_PAN = 18.0
_HEAVY_LANDING = 18.0  # tiles a second

_PLAIN: dict[type[ev.Event], str] = {
    ev.Jumped: "jump",
    ev.DroppedThrough: "drop_through",
    ev.Parried: "parry",
    ev.Clicked: "click",
    ev.Swapped: "swap",
    ev.RoundDropped: "round_dropped",
    ev.RoundPocketed: "round_pocketed",
    ev.Blast: "blast",
    ev.Shockwave: "shockwave",
    ev.HunterAnnounced: "hunter_alarm",
    ev.HunterEntered: "hunter_enters",
    ev.HunterPinged: "hunter_ping",
    ev.BossStage: "boss_stage",
    ev.Healed: "heal",
    ev.SwitchedOn: "switch",
    ev.TerminalRead: "terminal",
    ev.ExitUnlocked: "unlocked",
    ev.MeterFilled: "meter_full",
    ev.Crashed: "crash",
    ev.GatePassed: "gate",
    ev.AntimatterFired: "fire_antimatter",
    ev.ShruggedOff: "shrugged_off",
    ev.Exploded: "canister",
    ev.SupplyReturned: "supply",
    ev.LockedIn: "locked_in",
    ev.WaveAnnounced: "hatch_warning",
    ev.EnemyEntered: "hatch_opens",
    ev.LockInCleared: "room_clear",
    ev.Reclaimed: "reclaimed",
    ev.CheckpointReached: "checkpoint",
    ev.CountdownBegan: "countdown",
    ev.BystanderRescued: "rescued",
    ev.Died: "died",
    ev.Won: "won",
}

# News that the player needs however far away it happens. It is panned, but never fades.
_CARRIES = (
    ev.RoundLost,
    ev.RoundPocketed,
    ev.SwitchedOn,
    ev.DoorMoved,
    ev.ExitUnlocked,
    ev.HunterAnnounced,
    ev.HunterEntered,
    ev.BossStage,
    ev.Scored,
    ev.PlateChanged,
    ev.WaveAnnounced,
    ev.CountdownBegan,
    ev.BystanderRescued,
    ev.BystanderKilled,
)


def effects_for(world: World, event: ev.Event) -> tuple[str, ...]:
    """Names in order of preference: a new barrel, enemy or skill falls back on the last."""
    match event:
        case ev.Landed(speed=speed):
            return ("land_hard" if speed > _HEAVY_LANDING else "land",)
        case ev.SkillUsed(skill=skill):
            return skill, "jump"
        case ev.DecoyEnded(burst=burst):
            return ("decoy_burst" if burst else "decoy_fades",)
        case ev.Fired(barrel=barrel):
            return f"fire_{world.tuning.barrels[barrel].like}", "fire_pistol"
        case ev.AltFired(kind=kind):
            return f"alt_{kind}", "alt_steer"
        case ev.AlarmRose(level=level):
            return f"alarm_{level}", "alarm"
        case ev.Bounced(off=off):
            return ("bounce" if off == "surface" else "bounce_armour",)
        case ev.RoundRecovered(how=how):
            return ("round_caught" if how == "caught" else "round_recovered",)
        case ev.RoundLost(cause=cause):
            return (f"lost_{cause}",)
        case ev.Hit(target="player"):
            return ("hurt",)
        case ev.Hit(target="pulse"):
            return ("boss_hurt",)
        case ev.Killed(kind=kind):
            flesh = world.state.enemies[event.enemy].row.body == "flesh"
            return f"kill_{kind}", "kill_flesh" if flesh else "kill_metal"
        case ev.Stunned(kind=kind):
            return f"stun_{kind}", "stun"
        case ev.Telegraphed(kind=kind):
            return f"windup_{kind}{_move(world, event.enemy)}", "windup"
        case ev.Attacked(kind=kind):
            return f"attack_{kind}{_move(world, event.enemy)}", "attack"
        case ev.CalledOut(call=call):
            return (f"call_{call}",)
        case ev.PlateChanged(on=on):
            return ("plate_on" if on else "plate_off",)
        case ev.FloorChanged(how=how):
            return (f"floor_{how}",)
        case ev.BystanderHelped(gave_fragment=gift):
            return ("fragment" if gift else "thanks",)
        case ev.BystanderKilled(executed=executed):
            return ("executed" if executed else "bystander_shot",)
        case ev.PickedUp(item="fragment"):
            return ("fragment",)
        case ev.PickedUp(item=item) if item == "stim" or item in world.tuning.barrels:
            return ("stim" if item == "stim" else "barrel",)
        case ev.DoorMoved(opened=opened):
            return ("door_opens" if opened else "door_shuts",)
        case ev.Threaded(streak=streak):
            return f"opening_{streak}", "opening"
        case ev.Scored(stale=True):
            return ("stale",)
        case ev.Scored(trick=trick) if trick not in ("kill", "catch", "parry", "bystander"):
            return ("trick",)
    return (_PLAIN[type(event)],) if type(event) in _PLAIN else ()


def placement(world: World, event: ev.Event) -> tuple[float, float]:
    """The volume in the left ear and in the right."""
    player = world.state.player
    across = event.x - player.x
    distance = math.hypot(across, event.y - player.y)
    volume = min(1.0, max(0.0, (_FAR - distance) / (_FAR - _NEAR)))
    if isinstance(event, _CARRIES):
        volume = 1.0
    elif isinstance(event, ev.HunterPinged):
        volume = max(0.3, volume)
    pan = 0.8 * max(-1.0, min(1.0, across / _HARD_PAN))
    return volume * min(1.0, 1 - pan), volume * min(1.0, 1 + pan)


def _move(world: World, index: int) -> str:
    """Each of PULSE's attacks has its own answer, so each has its own sound."""
    enemy = world.state.enemies[index]
    return f"_{world.behaviour(enemy).intent(enemy)}" if enemy.kind == "pulse" else ""
