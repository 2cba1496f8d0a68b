"""What each event looks like: particles, shake, flashes and hit-stop."""

import math

import pygame

from rogue_env.level.track import Point
from rogue_env.sim import events as ev
from rogue_env.sim.weapons.alt_fires import is_of_last_shot
from rogue_env.sim.weapons.gun import MUZZLE_RISE
from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..light import light_edges
from ..options import Options
from ..palette import (
    ASH,
    CHROME,
    CYAN,
    GREEN,
    MIST,
    ORANGE,
    PINK,
    PLUM,
    RED,
    RUST,
    SLATE,
    STEEL,
    TAN,
    VIOLET,
    WHITE,
    YELLOW,
    Colour,
)
from ..sprites import draw_centred, sprite, turned
from .antimatter import Void
from .enemies import enemy_picture
from .particles import Echo, Flare, Particles, Ring, Streak

FLASH_GAP = 21  # ticks between any two flashes: under three a second
_UP = -math.pi / 2
_DEBRIS = {
    "flesh": (PINK, PLUM, PINK),
    "metal": (CHROME, STEEL, WHITE),
    "armour": (CHROME, YELLOW, WHITE),
}
_BARREL_LENGTH = 0.7  # tiles
_HURT_TICKS = 20
_ALARM_TICKS = 100


class Effects:
    def __init__(self, options: Options, camera: Camera) -> None:
        self.options, self._camera = options, camera
        self.particles = Particles()
        self.hit_stop = 0
        self._flashed_at = self._hurt_at = -FLASH_GAP - _HURT_TICKS
        self._alarmed_at = -_ALARM_TICKS
        self._muzzle: tuple[int, int] | None = None  # when it flashed, and the angle
        self._trails: dict[int, Point] = {}  # where each flying round was last seen

    def hear(self, world: World, event: ev.Event) -> None:
        self._hear_player(world, event)
        self._hear_rounds(world, event)
        self._hear_blows(world, event)
        self._hear_fixtures(event)
        self._hear_machines(world, event)
        self._hear_bystanders(event)

    def reappear(self, world: World) -> None:
        """At a checkpoint."""
        now, at = world.state.tick, (world.state.player.x, world.state.player.y)
        for radius in (40, 70):
            self.particles.add(Ring(now, 24, at, (radius, 6), CYAN))

    def follow(self, world: World, ticks: int) -> None:
        """What moving things leave behind."""
        state, player, now = world.state, world.state.player, world.state.tick
        flying = [round_ for round_ in state.rounds if round_.mode in ("flying", "pulled")]
        for round_ in flying:
            is_steered = player.alt_fire == "steer" and is_of_last_shot(player, round_)
            colour = CYAN if is_steered else YELLOW if round_.bounced else MIST
            self._extend_trail(round_.serial, (round_.x, round_.y), now, colour)
        self._trails = {round_.serial: (round_.x, round_.y) for round_ in flying}
        feet = player.x, player.y + player.half_height
        if now % 9 < ticks and player.grounded and abs(player.vx) > 0.08:
            back = _UP - player.facing
            self.particles.burst(now, feet, (ASH,), 2, 0.7, 2, -0.01, back, 0.4, 14)
        if now % 4 < ticks and now < player.wall_until and player.pushing:
            hand = player.x + player.pushing * player.half_width, feet[1]
            self.particles.burst(now, hand, (MIST,), 1, 1.0, 2, life=12)

    def draw(self, surface: pygame.Surface, world: World, clock: int) -> None:
        self.particles.draw(surface, self._camera, clock)
        if self._muzzle and (age := clock - self._muzzle[0]) < 5:
            player, angle = world.state.player, self._muzzle[1]
            tip = pygame.Vector2(16, 0).rotate(angle) + self._camera.at(player.x, player.y)
            draw_centred(
                surface, turned(sprite("muzzle", age // 3, outline=None), angle), (tip.x, tip.y - 1)
            )
        if self.options.flash:
            light_edges(surface, RED, 0.7 * (1 - (clock - self._hurt_at) / _HURT_TICKS))
            if (since := clock - self._alarmed_at) < _ALARM_TICKS:  # two slow throbs
                light_edges(surface, ORANGE, 0.4 * math.sin(since * math.tau / _ALARM_TICKS) ** 2)

    def _may_flash(self, tick: int) -> bool:
        if not self.options.flash or tick - self._flashed_at < FLASH_GAP:
            return False
        self._flashed_at = tick
        return True

    def _flare(self, tick: int, at: Point, colour: Colour, radius: int) -> None:
        if self._may_flash(tick):
            self.particles.add(Flare(tick, 12, at, radius, colour))

    def _jolt(self, shake: float, stop: int = 0) -> None:
        self.hit_stop = max(self.hit_stop, stop)
        if self.options.shake:
            self._camera.shake(shake)

    def _extend_trail(self, serial: int, to: Point, tick: int, colour: Colour) -> None:
        if serial in self._trails:
            self.particles.add(Streak(tick, 9, self._trails[serial], to, colour))
            self._trails[serial] = to

    def _hear_player(self, world: World, event: ev.Event) -> None:
        player, now, at = world.state.player, event.tick, (event.x, event.y)
        add, burst = self.particles.add, self.particles.burst
        feet = event.x, event.y + player.half_height
        ahead = 0.0 if player.facing > 0 else math.pi
        match event:
            case ev.Jumped():
                burst(now, feet, (ASH, MIST), 5, 1.0, 2, 0.0, _UP, 1.5, 14)
            case ev.Landed(speed=speed) if speed > 5:
                for side in (-0.2, math.pi + 0.2):
                    burst(now, feet, (ASH, MIST), 4, min(2.0, speed / 10), 3, -0.01, side, 0.25, 16)
            case ev.SkillUsed(skill="dash"):
                burst(now, at, (CYAN, WHITE), 8, 3.0, 0, 0.0, ahead + math.pi, 0.35, 14)
            case ev.SkillUsed(skill="kick"):
                add(
                    Ring(
                        now,
                        10,
                        at,
                        (8, world.tuning.kick_range * TILE),
                        WHITE,
                        (ahead - 0.8, ahead + 0.8),
                    )
                )
            case ev.SkillUsed(skill="vault" | "decoy"):
                add(Ring(now, 14, feet, (2, 14), CYAN))
            case ev.Shockwave():
                for share in (0.5, 0.75, 1.0):
                    reach = share * world.tuning.shockwave_range * TILE
                    add(Ring(now, 14, at, (8, reach), ORANGE, (ahead - 0.4, ahead + 0.4)))
                self._jolt(3)
            case ev.AltFired(kind="air_blast"):
                burst(now, at, (WHITE, CHROME, MIST), 14, 5.5, 3, 0.0, ahead, 0.45, 20)
                self._jolt(2)
            case ev.AltFired(kind="slow"):
                add(Ring(now, 22, at, (120, 18), VIOLET))
            case ev.AlarmRose():
                self._alarmed_at = now
            case ev.DecoyEnded(burst=True):
                add(Ring(now, 22, at, (4, world.tuning.burst_radius * TILE), CYAN))
                burst(now, at, (CYAN, WHITE), 20, 4.0, gravity=0.0)
                self._flare(now, at, CYAN, 44)
                self._jolt(2.5)
            case ev.DecoyEnded():
                burst(now, at, (CYAN,), 10, 1.0, 2, -0.03)
            case ev.Threaded() | ev.GatePassed():
                add(Ring(now, 16, at, (6, 26), CYAN))
            case ev.Crashed(metal=metal):
                burst(
                    now, at, _DEBRIS["metal"] if metal else (ASH, MIST), 20, 4.0, 3, 0.12, 0.0, 1.0
                )
            case ev.Healed():
                burst(now, at, (GREEN, WHITE), 12, 1.2, 2, -0.06, life=30)
            case ev.MeterFilled():
                add(Ring(now, 40, at, (8, 280), VIOLET))
                add(Ring(now, 46, at, (4, 220), PINK))
            case ev.Won():
                add(Ring(now, 30, at, (4, 48), GREEN))
                burst(now, at, (GREEN, CYAN, WHITE), 36, 3.5, 2, -0.03, life=50)

    def _hear_rounds(self, world: World, event: ev.Event) -> None:
        now, at = event.tick, (event.x, event.y)
        add, burst = self.particles.add, self.particles.burst
        match event:
            case ev.Fired(serial=serial, aim=aim):
                angle = 45 * aim if world.state.player.facing > 0 else 180 - 45 * aim
                way = pygame.Vector2(_BARREL_LENGTH, 0).rotate(angle)
                tip = event.x + way.x, event.y - MUZZLE_RISE + way.y
                self._trails[serial] = event.x, event.y - MUZZLE_RISE
                burst(now, tip, (YELLOW, ORANGE), 4, 3.0, 0, 0.0, math.radians(angle), 0.5, 9)
                if self._may_flash(now):
                    self._muzzle = now, angle
                    add(Flare(now, 6, tip, 26, ORANGE))
                self._jolt(1.2)
            case ev.Clicked():
                burst(
                    now,
                    (event.x + world.state.player.facing * _BARREL_LENGTH, event.y),
                    (ASH,),
                    3,
                    0.5,
                    2,
                    -0.03,
                )
            case ev.Bounced(serial=serial):
                self._extend_trail(serial, at, now, MIST)
                burst(now, at, (YELLOW, WHITE, CHROME), 9, 3.2)
                add(Ring(now, 9, at, (2, 9), CHROME))
            case ev.RoundLost(serial=serial, cause=cause):
                self._extend_trail(serial, at, now, MIST)
                burst(now, at, (ASH, MIST) if cause == "buried" else (ORANGE, ASH), 10, 1.6, 3)
                add(Echo(now, 45, at, sprite("aim.lost"), RED))
            case ev.RoundRecovered(serial=serial):
                self._extend_trail(serial, at, now, YELLOW)
                add(Ring(now, 12, (world.state.player.x, world.state.player.y), (16, 5), YELLOW))
            case ev.RoundPocketed():
                add(Ring(now, 14, at, (12, 2), YELLOW))
            case ev.AntimatterFired(to_x=to_x, to_y=to_y, holes=holes):
                add(Void(now, 22, at, (to_x, to_y)))
                for col, row in holes:
                    burst(now, (col + 0.5, row + 0.5), (VIOLET, WHITE), 4, 1.2, 2, -0.04, life=40)
                self._jolt(5, 5)
            case ev.ShruggedOff():
                add(Ring(now, 24, at, (50, 18), PINK))
                burst(now, at, (VIOLET, WHITE), 20, 5.0, gravity=0.0)
            case ev.Exploded(radius=radius):
                add(Ring(now, 22, at, (4, radius * TILE), WHITE))
                burst(now, at, (SLATE, ASH), 10, radius * 0.7, 11, -0.035, life=55)
                burst(now, at, (RED, ORANGE, YELLOW), 26, radius * 1.4, 12, -0.02, life=28)
                burst(now, at, (RED, MIST), 10, 5.5, 3, 0.16, _UP, 1.3, 40)
                self._flare(now, at, ORANGE, 80)
                self._jolt(5, 5)
            case ev.Blast(radius=radius):
                add(Ring(now, 20, at, (4, radius * TILE), YELLOW))
                burst(now, at, (ORANGE, YELLOW, ASH), 22, radius * 1.4, 6, -0.02, life=28)
                burst(now, at, (YELLOW, WHITE), 14, 5.5)
                self._flare(now, at, ORANGE, 64)
                self._jolt(5, 4)

    def _hear_blows(self, world: World, event: ev.Event) -> None:
        now, at = event.tick, (event.x, event.y)
        add, burst = self.particles.add, self.particles.burst
        match event:
            case ev.Hit(target="player"):
                burst(now, at, (RED, WHITE), 14, 3.0, 2)
                if now - self._hurt_at >= FLASH_GAP:
                    self._hurt_at = self._flashed_at = now
                self._jolt(4, 5)
            case ev.Hit(kind=kind) if kind != "pit":
                add(Ring(now, 10, at, (3, 16), WHITE))
                self._jolt(2.5, 3)
            case ev.Killed(kind="pulse"):
                pass  # it has a scene of its own
            case ev.Killed(enemy=index, by="antimatter"):
                add(
                    Echo(now, 24, at, enemy_picture(world, world.state.enemies[index], now), VIOLET)
                )
                add(Ring(now, 18, at, (22, 1), WHITE))
            case ev.Killed(enemy=index):
                enemy = world.state.enemies[index]
                mighty = enemy.row.health > 1
                add(Echo(now, 40 if mighty else 12, at, enemy_picture(world, enemy, now), WHITE))
                burst(
                    now,
                    at,
                    _DEBRIS[enemy.row.body],
                    60 if mighty else 18,
                    6 if mighty else 3,
                    4,
                    0.12,
                    life=30,
                )
                if enemy.row.body != "flesh":
                    burst(now, at, (ORANGE, YELLOW), 10, 4.5)
                self._flare(now, at, _DEBRIS[enemy.row.body][0], 30)
                self._jolt(5 if mighty else 2.5, 14 if mighty else 4)
            case ev.Parried():
                add(Ring(now, 14, at, (3, 20), CYAN))
                burst(now, at, (CYAN, WHITE), 10, 3.5)
                self._jolt(2, 5)
            case ev.Stunned(enemy=index):
                burst(now, at, (WHITE, YELLOW), 6, 2.5)
                self._jolt(5 if world.state.enemies[index].kind == "pulse" else 1.5, 2)
            case ev.Attacked(enemy=index) if world.cache.behaviours[index].intent(
                world.state.enemies[index]
            ) in ("shot", "volley"):
                burst(
                    now,
                    (event.x + 0.6 * world.state.enemies[index].facing, event.y),
                    (RED, ORANGE),
                    5,
                    1.6,
                    life=10,
                )
            case ev.Died():
                burst(now, at, (CYAN, WHITE, ORANGE), 24, 3.0, 3, life=40)
                self._jolt(5, 8)
            case ev.BossStage() | ev.HunterEntered():
                add(Ring(now, 30, at, (4, 90), PINK))
                self._jolt(4)

    def _hear_fixtures(self, event: ev.Event) -> None:
        now, at = event.tick, (event.x, event.y)
        match event:
            case ev.SwitchedOn() | ev.ExitUnlocked():
                self.particles.add(Ring(now, 22, at, (4, 28), GREEN))
                self.particles.burst(now, at, (GREEN, WHITE), 10, 2.5)
            case ev.PickedUp():
                self.particles.add(Ring(now, 16, at, (3, 18), WHITE))
            case ev.DoorMoved():
                self.particles.burst(now, at, (ASH, MIST), 12, 2.0, 3, 0.02)
                self._jolt(2)

    def _hear_machines(self, world: World, event: ev.Event) -> None:
        now, at = event.tick, (event.x, event.y)
        add, burst = self.particles.add, self.particles.burst
        above, below = (event.x, event.y - 0.4), (event.x, event.y + 0.4)
        match event:
            case ev.PlateChanged(on=on):
                burst(
                    now, below, (GREEN, WHITE) if on else (ORANGE,), 6, 1.6, toward=_UP, spread=1.2
                )
            case ev.FloorChanged(how="cracked"):
                burst(now, above, (TAN, RUST), 3, 0.5, 2, 0.06, life=26)
            case ev.FloorChanged(how="fell"):
                burst(now, above, (TAN, RUST, TAN), 7, 0.9, 5, 0.16, life=40)
            case ev.SupplyReturned():
                add(Ring(now, 16, at, (22, 6), CYAN))
                burst(now, below, (CYAN, WHITE), 8, 1.2, 0, -0.08, _UP, 1.4)
            case ev.LockedIn():
                self._jolt(4)
            case ev.LockInCleared():
                add(Ring(now, 40, at, (8, 240), GREEN))
                self._jolt(2, 10)
            case ev.EnemyEntered():
                add(Ring(now, 14, at, (4, 20), RED))
                burst(now, at, (ASH, MIST), 6, 1.2, 4, -0.02)
            case ev.Reclaimed():
                add(Ring(now, 30, above, (6, 80), PINK))
                player = world.state.player
                add(Ring(now, 16, (player.x, player.y), (24, 5), YELLOW))
            case ev.CheckpointReached():
                add(Ring(now, 20, (event.x, event.y - 0.7), (4, 30), CYAN))
                burst(now, above, (CYAN, WHITE), 12, 2.4, 2, 0.05, _UP, 0.8, 32)
            case ev.PickedUp(item="fragment"):
                add(Ring(now, 36, at, (70, 2), VIOLET))
                burst(now, at, (VIOLET, WHITE), 18, 3.0, 2, 0.0, life=36)

    def _hear_bystanders(self, event: ev.Event) -> None:
        now, at = event.tick, (event.x, event.y)
        match event:
            case ev.BystanderRescued() | ev.BystanderHelped():
                self.particles.add(Ring(now, 22, at, (4, 28), GREEN))
            case ev.BystanderKilled(executed=executed):
                self.particles.burst(now, at, (RED, WHITE), 16, 2.6, 3, 0.12, life=30)
                if not executed:
                    self._jolt(3, 12)
