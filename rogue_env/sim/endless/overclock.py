"""Overclock's rules: barriers, gates, and the removal of what falls behind."""

from __future__ import annotations

from typing import Final

from msgspec.structs import replace

from rogue_env.level.corridor import GATE, LENGTH, Barrier, District, build_district
from rogue_env.level.units import SCREEN_COLS, ticks

from ..buttons import Buttons
from ..cache import cache_of
from ..damage import destroy, hurt_player, wound_player
from ..events import Crashed, GatePassed, Threaded
from ..state import Enemy, Player, Run, State
from ..weapons.rounds import lose_round
from ..world import World
from .current import pace_at

BEHIND: Final = SCREEN_COLS / 2 + 1  # tiles back from the player, and out of view
_GRAZE: Final = 0.25  # of a tile: an opening's edge can be clipped by this much


def fits(player: Player, barrier: Barrier) -> bool:
    half = player.half_height - _GRAZE
    return barrier.top <= player.y - half and player.y + half <= barrier.bottom


class Overclock(World):
    """Its level is the current district. Positions, the enemies, the bit masks and `rounds_lost`
    all belong to that district."""

    def __init__(
        self,
        district: District,
        seed: int,
        magazine: int | None = None,
        hard: bool = False,
        invulnerable: bool = False,
    ) -> None:
        super().__init__(district.level, seed, magazine, hard, invulnerable)
        self.district = district
        state = self.state
        state.run = Run(district.corridor, district.number)
        state.player.swept = state.player.vx = pace_at(self.tuning, 0)
        self.adopt(state)

    @property
    def run(self) -> Run:
        assert self.state.run is not None
        return self.state.run

    @property
    def next_barrier(self) -> Barrier | None:
        """None between a district's last barrier and its far gate."""
        barriers, index = self.district.barriers, self.run.barrier
        return barriers[index] if index < len(barriers) else None

    @property
    def distance(self) -> float:
        """Tiles from the first gate."""
        return self.district.origin + self.state.player.x - self.level.start[0]

    def adopt(self, state: State) -> None:
        """From any district of any corridor."""
        run = state.run
        assert run is not None
        if run.corridor != self.district.corridor or run.district != self.district.number:
            self._enter(build_district(run.corridor, run.district, self.level.source.tuning))
        super().adopt(state)
        # Barriers are thin walls: they stop rounds and sight, and never a body.
        self.terrain = self.terrain.without_thin_walls()

    def tick(self, buttons: Buttons) -> None:
        super().tick(buttons)
        player, barrier = self.state.player, self.next_barrier
        if self.state.outcome == "playing":
            if barrier is not None and player.x >= barrier.x:
                self._meet(barrier)
            elif player.x >= GATE + LENGTH:
                self._pass_gate()

    def wake(self) -> None:
        state, edge = self.state, self.state.player.x - BEHIND
        for enemy in self.awake:
            if enemy.x < edge:
                enemy.health = 0
                state.enemies_left -= 1
        for round_ in [round_ for round_ in state.rounds if round_.x < edge]:
            lose_round(self, round_, "burnt_out")
        state.shots = [shot for shot in state.shots if shot.x >= edge]
        super().wake()

    def touch(self, enemy: Enemy) -> None:
        destroy(self, enemy, "touch")
        hurt_player(self, enemy.kind, "touch", enemy.row.touch_damage, enemy.x)

    def _another(self) -> World:
        return Overclock(self.district, 0, self.magazine, self.hard, self.invulnerable)

    def _enter(self, district: District) -> None:
        self.district, self.level, self.tuning = district, district.level, district.level.tuning
        self.whole_level, self.cache = district.level, cache_of(district.level)

    def _meet(self, barrier: Barrier) -> None:
        state, run, player, tuning = self.state, self.run, self.state.player, self.tuning
        run.barrier += 1
        if fits(player, barrier):
            run.openings += 1
            run.streak += 1
            points = tuning.opening_points * min(run.streak, tuning.streak_cap)
            run.opening_points += points
            state.meter.score += points
            state.meter.trick_run = 0  # a change from shooting, so the next kill is not stale
            self.emit(Threaded, player, points, run.streak)
            return
        run.crashes += 1
        run.streak = 0
        self.emit(Crashed, player, barrier.metal)
        if tuning.barrier_damage and not self.invulnerable:
            player.invulnerable_until = state.tick + ticks(tuning.mercy_time)
            wound_player(self, "world", "barrier", tuning.barrier_damage)

    def _pass_gate(self) -> None:
        """In place, as whoever steps this world holds on to its state and its events."""
        state, run = self.state, self.run
        district = build_district(run.corridor, run.district + 1, self.level.source.tuning)
        fresh = World(district.level, int(state.roll() * (1 << 53)), self.magazine, self.hard).state
        self.cache.release()
        self._enter(district)
        run.district, run.barrier, state.taken = district.number, 0, 0
        state.enemies, state.enemies_left = fresh.enemies, fresh.enemies_left
        run.rounds_lost_before += state.rounds_lost
        state.ammo, state.rounds_lost, state.rounds, state.shots = self.magazine, 0, [], []
        state.player.x -= LENGTH
        self.events[:] = [replace(event, x=event.x - LENGTH) for event in self.events]
        state.awake = state.holes = self._holes = ()
        self.adopt(state)
        self.wake()
        points = self.tuning.gate_points
        run.gate_points += points
        state.meter.score += points
        self.emit(GatePassed, state.player, points, district.number)
