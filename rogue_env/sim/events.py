"""The typed event stream. Each event says when and where it happened."""

from typing import Literal

from msgspec import Struct

Damage = Literal[
    "touch", "shot", "beam", "lash", "spikes", "saw", "laser", "pit", "crush", "round", "blast",
    "barrier", "explosion", "toll", "antimatter",
]  # fmt: skip
Loss = Literal["buried", "burnt_out", "pit"]


class Event(Struct, frozen=True, gc=False, tag=True):
    tick: int
    x: float
    y: float


class Jumped(Event, frozen=True):
    pass


class Landed(Event, frozen=True):
    speed: float  # tiles a second


class DroppedThrough(Event, frozen=True):
    pass


class SkillUsed(Event, frozen=True):
    skill: str


class Parried(Event, frozen=True):
    pass


class DecoyEnded(Event, frozen=True):
    burst: bool


class Fired(Event, frozen=True):
    """One for each round that leaves the magazine."""

    serial: int
    barrel: str
    aim: int  # -1 up, 0 level, 1 down


class AltFired(Event, frozen=True):
    """An alternate fire begins."""

    kind: str


class AntimatterFired(Event, frozen=True):
    to_x: float
    to_y: float
    holes: tuple[tuple[int, int], ...]  # the column and row of each tile that it erased


class ShruggedOff(Event, frozen=True):
    """Anti-matter, by PULSE."""

    enemy: int


class Clicked(Event, frozen=True):
    pass


class Swapped(Event, frozen=True):
    barrel: str


class Bounced(Event, frozen=True):
    serial: int
    off: str  # "surface", or an enemy's kind


class RoundDropped(Event, frozen=True):
    serial: int


class RoundPocketed(Event, frozen=True):
    serial: int


class RoundRecovered(Event, frozen=True):
    serial: int
    how: Literal["caught", "picked_up", "recalled", "returned"]


class RoundLost(Event, frozen=True):
    serial: int
    cause: Loss


class Blast(Event, frozen=True):
    radius: float


class Shockwave(Event, frozen=True):
    facing: int


class Hit(Event, frozen=True):
    target: str  # "player", or an enemy's kind
    attacker: str  # "player", an enemy's kind, or "world"
    kind: Damage
    amount: int


class Killed(Event, frozen=True):
    enemy: int
    kind: str
    by: Damage
    barrel: str = ""
    bounced: bool = False
    airborne: bool = False  # the player was
    chain: int = 1  # kills by this round so far

    @property
    def is_by_the_gun(self) -> bool:
        return self.by in ("round", "blast", "explosion", "antimatter")


class Stunned(Event, frozen=True):
    enemy: int
    kind: str


class Telegraphed(Event, frozen=True):
    enemy: int
    kind: str


class Attacked(Event, frozen=True):
    enemy: int
    kind: str


class CalledOut(Event, frozen=True):
    enemy: int
    call: Literal["contact", "moving", "lost"]


class HunterAnnounced(Event, frozen=True):
    pass


class HunterEntered(Event, frozen=True):
    pass


class HunterPinged(Event, frozen=True):
    distance: float


class AlarmRose(Event, frozen=True):
    level: int  # from 1


class BossStage(Event, frozen=True):
    stage: int


class PickedUp(Event, frozen=True):
    item: str


class Healed(Event, frozen=True):
    amount: int


class SwitchedOn(Event, frozen=True):
    switch: int


class DoorMoved(Event, frozen=True):
    door: int
    opened: bool


class PlateChanged(Event, frozen=True):
    plate: int
    on: bool


class FloorChanged(Event, frozen=True):
    """One tile of crumbling floor."""

    tile: int
    how: Literal["cracked", "fell", "grew"]


class Exploded(Event, frozen=True):
    """A canister."""

    crate: int
    radius: float
    chained: bool  # a blast set it off


class SupplyReturned(Event, frozen=True):
    kind: str


class LockedIn(Event, frozen=True):
    room: int


class WaveAnnounced(Event, frozen=True):
    """One for each hatch that is about to open."""

    hatch: int
    wave: int  # from 1


class EnemyEntered(Event, frozen=True):
    """Out of a hatch, or sent by a reclaimer's alarm."""

    enemy: int
    kind: str


class LockInCleared(Event, frozen=True):
    room: int


class Reclaimed(Event, frozen=True):
    price: int  # in health
    was_lost: bool  # if it was only out, a `RoundRecovered` comes too


class CheckpointReached(Event, frozen=True):
    item: int


class CountdownBegan(Event, frozen=True):
    """To a bystander's execution."""

    bystander: int
    seconds: float


class BystanderRescued(Event, frozen=True):
    bystander: int


class BystanderHelped(Event, frozen=True):
    bystander: int
    found_a_round: bool
    gave_fragment: bool


class BystanderKilled(Event, frozen=True):
    bystander: int
    executed: bool  # by its captor, and not by the player


class TerminalRead(Event, frozen=True):
    terminal: int


class ExitUnlocked(Event, frozen=True):
    pass


class Scored(Event, frozen=True):
    trick: str
    points: int
    stale: bool


class MeterFilled(Event, frozen=True):
    pass


class Threaded(Event, frozen=True):
    """Through a barrier's opening."""

    points: int
    streak: int


class Crashed(Event, frozen=True):
    """Into a barrier."""

    metal: bool


class GatePassed(Event, frozen=True):
    points: int
    district: int  # the one entered


class Died(Event, frozen=True):
    attacker: str
    kind: Damage


class Won(Event, frozen=True):
    pass
