"""Everything that changes during an episode, as plain data. Velocities are in tiles a tick.

A field named `..._until` or `..._ready` holds a tick, so that nothing has to count it down.
Each record spells out its `copy`, which compiles to a few moves; a test sees that none is missed.
"""

from __future__ import annotations

from typing import Final, Literal

from mypy_extensions import mypyc_attr

from rogue_env.level.cast import EnemyRow
from rogue_env.level.model import Box
from rogue_env.level.motion import HALF_HEIGHT, HALF_WIDTH
from rogue_env.level.track import Point

from .buttons import RELEASED

PlayerState = Literal["dying", "shooting", "retrieving", "jumping", "running", "idle"]
RoundMode = Literal["flying", "loose", "pulled", "carried", "bomb"]
Mode = Literal[
    "patrol", "windup", "attack", "rest", "stalled", "stunned", "flee", "search", "absent"
]

REST_TICKS: Final = 6  # this long without moving, and a rigid body leaves the solver
SETTLED: Final = REST_TICKS + 1  # at rest where no platform comes: it need not be looked at
ROUND_RADIUS: Final = 0.2
CRATE_HALF: Final = 0.48  # a shade under a tile, so that it fits a gap of one tile


@mypyc_attr(serializable=True, acyclic=True)
class Record:
    """Part of the state. It can be pickled, whichever build made it."""


@mypyc_attr(acyclic=True)
class Placed(Record):
    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y


@mypyc_attr(acyclic=True)
class Entity(Placed):
    """An actor: an upright box around (x, y), with health."""

    def __init__(
        self, x: float, y: float, half_width: float, half_height: float, health: int
    ) -> None:
        self.x, self.y = x, y
        self.half_width, self.half_height = half_width, half_height
        self.health = health
        self.vx = self.vy = 0.0
        self.facing = 1
        self.grounded = False
        self.invulnerable_until = 0

    def take_damage(self, amount: int) -> int:
        """Returns the health really lost."""
        lost = min(amount, self.health)
        self.health -= lost
        return lost

    def overlaps(self, left: float, top: float, right: float, bottom: float) -> bool:
        return (
            left - self.half_width < self.x < right + self.half_width
            and top - self.half_height < self.y < bottom + self.half_height
        )

    def overlaps_box(self, box: Box) -> bool:
        return self.overlaps(box[0], box[1], box[2], box[3])

    def touches(self, other: Entity) -> bool:
        return (
            abs(other.x - self.x) < other.half_width + self.half_width
            and abs(other.y - self.y) < other.half_height + self.half_height
        )

    def _copy_to(self, twin: Entity) -> None:
        twin.half_width, twin.half_height = self.half_width, self.half_height
        twin.health, twin.invulnerable_until = self.health, self.invulnerable_until
        twin.vx, twin.vy, twin.facing, twin.grounded = self.vx, self.vy, self.facing, self.grounded


@mypyc_attr(acyclic=True)
class Player(Entity):
    def __init__(self, x: float, y: float, health: int) -> None:
        super().__init__(x, y, HALF_WIDTH, HALF_HEIGHT, health)
        self.held = RELEASED  # the last tick's buttons
        self.coyote_until = 0
        self.jump_wanted_until = 0
        self.can_cut_jump = False
        self.shortfall = 0.0  # of the crates that this jump left from, below a whole tile
        self.steering = 0  # forced on the player until `steered_until`
        self.steered_until = 0
        self.pushing = 0  # the side on which something is in the way
        self.stim_until = 0
        self.swept = 0.0  # the speed at which Overclock carries the player along

        self.barrel = "pistol"
        self.barrels: tuple[str, ...] = ("pistol",)
        self.antimatter = 0  # shots left
        self.fire_ready = 0
        self.fire_wanted_until = 0
        self.shooting_until = 0
        self.recall_served = False  # a round has arrived since recall was pressed
        self.alt_fire = ""  # the one that is acting
        self.alt_from = 0  # the tick at which one begins, if fire stays held; 0 for none
        self.alt_until = self.alt_ready = 0
        self.last_shot = 0  # the serial of its first round

        self.dash_until = 0
        self.dash_ready = 0
        self.dashing = 0  # its direction
        self.dash_spent = False  # one dash between landings
        self.wall = 0  # the side of the wall last held on to
        self.wall_until = 0
        self.wall_ready = 0
        self.wall_spent = 0  # the side last jumped off: one wall alone cannot be climbed for ever
        self.climb_left = 0.0
        self.vault_ready = 0
        self.kick_ready = 0
        self.parry_until = 0
        self.decoy_ready = 0

    def copy(self) -> Player:
        twin = Player(self.x, self.y, self.health)
        self._copy_to(twin)
        twin.held, twin.pushing, twin.swept = self.held, self.pushing, self.swept
        twin.coyote_until, twin.jump_wanted_until = self.coyote_until, self.jump_wanted_until
        twin.can_cut_jump, twin.stim_until = self.can_cut_jump, self.stim_until
        twin.shortfall, twin.antimatter = self.shortfall, self.antimatter
        twin.steering, twin.steered_until = self.steering, self.steered_until
        twin.barrel, twin.barrels = self.barrel, self.barrels
        twin.fire_ready, twin.fire_wanted_until = self.fire_ready, self.fire_wanted_until
        twin.shooting_until, twin.recall_served = self.shooting_until, self.recall_served
        twin.alt_fire, twin.alt_from, twin.last_shot = self.alt_fire, self.alt_from, self.last_shot
        twin.alt_until, twin.alt_ready = self.alt_until, self.alt_ready
        twin.dash_until, twin.dash_ready = self.dash_until, self.dash_ready
        twin.dashing, twin.dash_spent = self.dashing, self.dash_spent
        twin.wall, twin.wall_until, twin.wall_ready = self.wall, self.wall_until, self.wall_ready
        twin.wall_spent, twin.climb_left = self.wall_spent, self.climb_left
        twin.vault_ready, twin.decoy_ready = self.vault_ready, self.decoy_ready
        twin.kick_ready, twin.parry_until = self.kick_ready, self.parry_until
        return twin


class Memory(Record):
    """What one behaviour keeps in mind. Each that needs any has its own subclass."""

    def copy(self) -> Memory:
        return self


NO_MEMORY: Final = Memory()


@mypyc_attr(acyclic=True)
class Enemy(Entity):
    def __init__(self, index: int, kind: str, row: EnemyRow, x: float, y: float) -> None:
        super().__init__(x, y, row.width / 2, row.height / 2, row.health)
        self.index, self.kind, self.row = index, kind, row
        self.mode: Mode = "patrol"
        self.timer = 0  # ticks left in this mode; it stands still while the enemy sleeps
        self.alert = False  # stays awake however far away
        self.shoved = False
        self.counts = row.killable  # its death is a kill

        # How this one differs from others of its kind.
        self.pace = 1.0
        self.patience = 1.0
        self.aim_error = 0.0  # radians

        # The stretch of flat floor that it can walk without sweeps; none while left > right.
        self.span_left, self.span_right = 1.0, 0.0

        self.gaze = 0.0  # radians, for those that do not simply look the way they face
        self.target_x = self.target_y = 0.0  # where its attack is aimed
        self.beam: Point | None = None  # the far end of its beam or lash
        self.route: tuple[Point, ...] = ()
        self.memory = NO_MEMORY

    @property
    def has_span(self) -> bool:
        return self.span_left <= self.span_right

    @property
    def is_present(self) -> bool:
        return self.health > 0 and self.mode != "absent"

    @property
    def is_helpless(self) -> bool:
        return self.mode in ("stunned", "stalled")

    def forget_span(self) -> None:
        self.span_left, self.span_right = 1.0, 0.0

    def copy(self) -> Enemy:
        twin = Enemy(self.index, self.kind, self.row, self.x, self.y)
        self._copy_to(twin)
        twin.mode, twin.timer = self.mode, self.timer
        twin.alert, twin.shoved, twin.counts = self.alert, self.shoved, self.counts
        twin.pace, twin.patience, twin.aim_error = self.pace, self.patience, self.aim_error
        twin.span_left, twin.span_right = self.span_left, self.span_right
        twin.gaze, twin.target_x, twin.target_y = self.gaze, self.target_x, self.target_y
        twin.beam, twin.route, twin.memory = self.beam, self.route, self.memory.copy()
        return twin


@mypyc_attr(acyclic=True)
class RigidBody(Placed):
    def __init__(self, x: float, y: float) -> None:
        self.x, self.y = x, y
        self.vx = self.vy = 0.0
        self.angle = 0.0
        self.spin = 0.0  # radians a second
        self.still = 0  # ticks

    @property
    def resting(self) -> bool:
        return self.still >= REST_TICKS

    def _copy_to(self, twin: RigidBody) -> None:
        twin.vx, twin.vy = self.vx, self.vy
        twin.angle, twin.spin, twin.still = self.angle, self.spin, self.still


@mypyc_attr(acyclic=True)
class Crate(RigidBody):
    def __init__(self, index: int, x: float, y: float, metal: bool) -> None:
        super().__init__(x, y)
        self.index, self.metal = index, metal
        self.explosive = False
        self.fuse = 0  # ticks until it goes off, once it is lit
        self.lit_by = -1  # the serial of the round that began it

    def copy(self) -> Crate:
        twin = Crate(self.index, self.x, self.y, self.metal)
        self._copy_to(twin)
        twin.explosive, twin.fuse, twin.lit_by = self.explosive, self.fuse, self.lit_by
        return twin


@mypyc_attr(acyclic=True)
class Round(RigidBody):
    """While it flies, (vx, vy) is its direction, of length one."""

    def __init__(self, x: float, y: float, barrel: str) -> None:
        super().__init__(x, y)
        self.barrel = barrel
        self.serial = 0
        self.mode: RoundMode = "flying"
        self.bounced = False
        self.range_left = 0.0
        self.thin_walls_left = 0
        self.last_struck = -1  # an enemy that it cannot strike again before it meets a surface
        self.kills = 0
        self.carrier = -1

    def copy(self) -> Round:
        twin = Round(self.x, self.y, self.barrel)
        self._copy_to(twin)
        twin.serial, twin.mode, twin.bounced = self.serial, self.mode, self.bounced
        twin.range_left, twin.thin_walls_left = self.range_left, self.thin_walls_left
        twin.last_struck, twin.kills, twin.carrier = self.last_struck, self.kills, self.carrier
        return twin


@mypyc_attr(acyclic=True)
class Shot(Placed):
    """An enemy's."""

    def __init__(
        self, x: float, y: float, vx: float, vy: float, ticks_left: int, owner: int
    ) -> None:
        self.x, self.y, self.vx, self.vy = x, y, vx, vy
        self.ticks_left, self.owner = ticks_left, owner
        self.parried = False

    def copy(self) -> Shot:
        twin = Shot(self.x, self.y, self.vx, self.vy, self.ticks_left, self.owner)
        twin.parried = self.parried
        return twin


class Decoy(Placed):
    """It never changes, so copies of a state share it."""

    def __init__(self, x: float, y: float, until: int) -> None:
        self.x, self.y, self.until = x, y, until


class Sighting(Placed):
    """Where a squad last saw its quarry. Like a decoy, it is replaced and never changed."""

    def __init__(self, x: float, y: float, tick: int, since: int) -> None:
        self.x, self.y, self.tick = x, y, tick
        self.since = since  # first contact


@mypyc_attr(acyclic=True)
class Meter(Record):
    def __init__(self) -> None:
        self.score = 0
        self.charge = 0.0  # 0 to 1
        self.drains_from = 0
        self.slow_until = 0
        self.trick, self.trick_run = "", 0
        self.barrel, self.barrel_run = "", 0
        self.style = 0  # the score, without repeats
        self.repeats = 0  # catches and parries since the last kill
        self.quick_until = 0
        self.ground = 0  # a bit mask of the squares that have been entered
        self.square = -1
        self.sprint, self.sprint_until = 0, 0  # new squares in a row

    def copy(self) -> Meter:
        twin = Meter()
        twin.score, twin.charge = self.score, self.charge
        twin.drains_from, twin.slow_until = self.drains_from, self.slow_until
        twin.trick, twin.trick_run = self.trick, self.trick_run
        twin.barrel, twin.barrel_run = self.barrel, self.barrel_run
        twin.style, twin.repeats, twin.quick_until = self.style, self.repeats, self.quick_until
        twin.ground, twin.square = self.ground, self.square
        twin.sprint, twin.sprint_until = self.sprint, self.sprint_until
        return twin


class Run(Record):
    """What Overclock carries from one district to the next."""

    def __init__(self, corridor: int, district: int) -> None:
        self.corridor, self.district = corridor, district
        self.barrier = 0  # the next one, within the district
        self.streak = 0  # openings since the last crash
        self.openings = self.crashes = 0
        self.rounds_lost_before = 0  # in earlier districts
        # The parts of the score that are not the meter's.
        self.opening_points = self.gate_points = 0

    def copy(self) -> Run:
        twin = Run(self.corridor, self.district)
        twin.barrier, twin.streak = self.barrier, self.streak
        twin.openings, twin.crashes = self.openings, self.crashes
        twin.rounds_lost_before = self.rounds_lost_before
        twin.opening_points, twin.gate_points = self.opening_points, self.gate_points
        return twin


class State(Record):
    def __init__(self, player: Player, meter: Meter, random: int, ammo: int) -> None:
        self.player, self.meter, self.random, self.ammo = player, meter, random, ammo
        self.enemies: list[Enemy] = []
        self.crates: list[Crate] = []
        self.rounds: list[Round] = []
        self.shots: list[Shot] = []
        self.sightings: dict[str, Sighting] = {}  # by squad
        self.decoy: Decoy | None = None
        self.run: Run | None = None  # in Overclock

        self.tick = 0
        self.outcome: Literal["playing", "won", "died"] = "playing"
        self.enemies_left = self.kills = 0
        self.rounds_lost = self.rounds_fired = 0

        # Bit masks over the level's items, switches and doors.
        self.taken = self.switches_on = self.doors_open = 0

        # The doors that a route can count on: hand doors always, and none that the player's own
        # weight holds open.
        self.ways_open = 0
        self.doors_closing = 0  # as soon as their doorways are clear
        self.switches_lapsed = 0  # on, but to be thrown again, since their timed door has shut
        self.plates_on = self.plates_loaded = 0  # by anything; by something other than the player
        self.floor_gone = 0  # crumbling tiles
        self.doors_erased = 0
        self.holes: tuple[tuple[int, int], ...] = ()  # erased tiles
        self.timers: dict[int, int] = {}  # the tick at which each rings, by its piece's number
        self.lock_in = -1  # the one that the player is shut in
        self.lock_in_kills = 0  # in that
        self.lock_ins_cleared = 0  # a bit mask
        self.waves: tuple[int, ...] = ()  # how many each lock-in has announced
        self.rounds_reclaimed = self.bystanders_shot = 0
        # A checkpoint's state is never changed, so copies share it.
        self.checkpoint: State | None = None
        self.checkpoint_item = -1
        self.retries = self.ticks_undone = 0
        self.terminal = -1  # the one being touched
        self.unlocked = False
        self.alarm = 0  # the ticks for which it has been rising
        self.boss_stage = 0  # 0 before the fight and after it
        self.achievements = 0  # a bit mask

        # Who is awake, and where and when that was decided.
        self.awake: tuple[int, ...] = ()
        self.awake_crates: tuple[int, ...] = ()
        self.woken_x = self.woken_y = 0.0
        self.woken_until = 0

    @property
    def clock(self) -> int:
        """The ticks played. Unlike `tick`, it does not go back with a retry from a checkpoint."""
        return self.tick + self.ticks_undone

    def copy(self) -> State:
        twin = State(self.player.copy(), self.meter.copy(), self.random, self.ammo)
        twin.enemies = [enemy.copy() for enemy in self.enemies]
        twin.crates = [crate.copy() for crate in self.crates]
        twin.rounds = [round_.copy() for round_ in self.rounds]
        twin.shots = [shot.copy() for shot in self.shots]
        twin.sightings, twin.decoy = self.sightings.copy(), self.decoy
        twin.run = None if self.run is None else self.run.copy()
        twin.tick, twin.outcome = self.tick, self.outcome
        twin.enemies_left, twin.kills = self.enemies_left, self.kills
        twin.rounds_lost, twin.rounds_fired = self.rounds_lost, self.rounds_fired
        twin.taken, twin.switches_on = self.taken, self.switches_on
        twin.doors_open, twin.terminal = self.doors_open, self.terminal
        twin.ways_open, twin.doors_closing = self.ways_open, self.doors_closing
        twin.switches_lapsed, twin.floor_gone = self.switches_lapsed, self.floor_gone
        twin.plates_on, twin.plates_loaded = self.plates_on, self.plates_loaded
        twin.doors_erased, twin.holes = self.doors_erased, self.holes
        twin.timers.update(self.timers)
        twin.lock_in, twin.lock_in_kills = self.lock_in, self.lock_in_kills
        twin.lock_ins_cleared, twin.waves = self.lock_ins_cleared, self.waves
        twin.rounds_reclaimed, twin.bystanders_shot = self.rounds_reclaimed, self.bystanders_shot
        twin.checkpoint, twin.checkpoint_item = self.checkpoint, self.checkpoint_item
        twin.retries, twin.ticks_undone = self.retries, self.ticks_undone
        twin.unlocked, twin.boss_stage = self.unlocked, self.boss_stage
        twin.alarm, twin.achievements = self.alarm, self.achievements
        twin.awake, twin.awake_crates = self.awake, self.awake_crates
        twin.woken_x, twin.woken_y, twin.woken_until = self.woken_x, self.woken_y, self.woken_until
        return twin

    def roll(self) -> float:
        """The next number in [0, 1) from the episode's own stream (Knuth's 64-bit generator)."""
        self.random = (self.random * 6364136223846793005 + 1442695040888963407) % (1 << 64)
        return (self.random >> 11) / (1 << 53)
