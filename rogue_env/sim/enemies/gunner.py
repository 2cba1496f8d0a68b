"""Gunners fight as a squad: one covers from the high ground while the others advance."""

from __future__ import annotations

from typing import TYPE_CHECKING, Final

from rogue_env.level.model import Spawn
from rogue_env.level.tuning import Tuning
from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS, ticks

from ..events import CalledOut
from ..physics.rays import in_sight
from ..state import Enemy, Memory, Sighting
from ..traits import Traits
from .behaviour import Behaviour, enter, time_is_up
from .footwork import approach, face, hop, patrol, walk
from .pursuit import follow_route, next_hop, route_for
from .robocop import draw_on, take_aim
from .squads import SquadMemory
from .vision import GLANCE_TICKS, glance

if TYPE_CHECKING:
    from ..world import World

_LEASH: Final = 30.0  # the longest route that it will follow, in tiles
_DODGE_RANGE: Final = (3.5, 9.0)  # from nearer than this there is no time to react
_LEAP_PACE: Final = 3.0


class GunnerMemory(SquadMemory):
    def __init__(self, squad: str) -> None:
        super().__init__(squad)
        self.covering = False
        self.dodge_ready = 0

    def copy(self) -> Memory:
        twin = GunnerMemory(self.squad)
        twin.covering, twin.dodge_ready = self.covering, self.dodge_ready
        return twin


def _memory(enemy: Enemy) -> GunnerMemory:
    assert isinstance(enemy.memory, GunnerMemory)
    return enemy.memory


def covers(world: World, enemy: Enemy, sighting: Sighting) -> bool:
    """The highest of a squad covers; among equals they take turns. Alone, it does both."""
    squad = world.squads.squad(_memory(enemy).squad, world.awake)
    turn = (world.state.tick - sighting.since) // max(1, ticks(world.tuning.squad_swap))
    if len(squad.members) < 2:
        return turn % 2 == 0
    perched = squad.perched()
    return perched[turn % len(perched)] is enemy


class Gunner(Behaviour):
    def traits(self, tuning: Tuning) -> Traits | None:
        return Traits(hurts=1.0)

    def place(self, world: World, enemy: Enemy, spawn: Spawn) -> None:
        super().place(world, enemy, spawn)
        # Gunners that were given no squad fall in with those posted on the same screen.
        screen = f"@{spawn.x // SCREEN_COLS},{spawn.y // SCREEN_ROWS}"
        enemy.memory = GunnerMemory(spawn.squad or screen)

    def draws_fire(self, enemy: Enemy) -> bool:
        return _memory(enemy).covering

    def act(self, world: World, enemy: Enemy) -> None:
        if enemy.route:
            follow_route(enemy, enemy.row.speed * _LEAP_PACE)
            if not enemy.route:
                enemy.vy, enemy.grounded = 0.0, True
        elif enemy.mode == "windup":
            walk(world, enemy, 0.0)
            take_aim(world, enemy)
        elif enemy.mode == "patrol":
            patrol(world, enemy)
            self._look(world, enemy)
        else:
            self._skirmish(world, enemy)

    def _look(self, world: World, enemy: Enemy) -> None:
        state = world.state
        if target := glance(world, enemy, all_round=enemy.alert):
            squad = _memory(enemy).squad
            known = state.sightings.get(squad)
            if known is None:
                world.emit(CalledOut, enemy, enemy.index, "contact")
            since = known.since if known else state.tick
            state.sightings[squad] = Sighting(target.x, target.y, state.tick, since)
            enemy.alert = True
            draw_on(world, enemy, target.x, target.y)
        elif enemy.timer == GLANCE_TICKS - 1 and (state.sightings or enemy.alert):
            enemy.alert = _memory(enemy).squad in state.sightings
            if enemy.alert:
                enemy.mode = "search"

    def _skirmish(self, world: World, enemy: Enemy) -> None:
        """Between shots, and while searching: dodge, back off, hold the high ground or advance."""
        state, tuning, memory = world.state, world.tuning, _memory(enemy)
        sighting = state.sightings.get(memory.squad)
        if sighting and state.tick - sighting.tick > ticks(tuning.squad_memory):
            del state.sightings[memory.squad]
            sighting = None
            world.emit(CalledOut, enemy, enemy.index, "lost")
        if sighting is None:
            enemy.alert = memory.covering = False
            enter(enemy, "patrol")
            return
        if state.rounds:
            self._dodge(world, enemy)
        if not enemy.timer % GLANCE_TICKS:
            covering = covers(world, enemy, sighting)
            if memory.covering and not covering:
                world.emit(CalledOut, enemy, enemy.index, "moving")
            memory.covering = covering
        fresh = state.tick - sighting.tick < ticks(enemy.row.windup + enemy.row.rest) * 1.2
        gap = abs(sighting.x - enemy.x)
        if fresh and gap < tuning.gunner_distance and abs(sighting.y - enemy.y) < 2:
            face(enemy, sighting.x)
            walk(world, enemy, -enemy.facing * enemy.row.speed)
        elif fresh and (memory.covering or gap < tuning.gunner_distance + 1):
            face(enemy, sighting.x)
            walk(world, enemy, 0.0)
        else:
            self._advance(world, enemy, sighting)
            # Its role may be a few ticks old, and a leap off the high ground cannot be taken back.
            if enemy.route and fresh and covers(world, enemy, sighting):
                enemy.route = ()
        if enemy.mode == "rest":
            if time_is_up(enemy):
                enter(enemy, "search")
        elif not enemy.route:
            self._look(world, enemy)

    def _dodge(self, world: World, enemy: Enemy) -> None:
        if world.state.tick < _memory(enemy).dodge_ready or not enemy.grounded:
            return
        for round_ in world.state.rounds:
            # It watches the gun, so a round on its way back takes it by surprise.
            if round_.mode == "flying" and not round_.bounced and abs(round_.y - enemy.y) < 0.6:
                if _DODGE_RANGE[0] < (enemy.x - round_.x) * round_.vx < _DODGE_RANGE[1]:
                    cooldown = ticks(world.tuning.dodge_cooldown)
                    _memory(enemy).dodge_ready = world.state.tick + cooldown
                    hop(world, enemy, world.tuning.dodge_height)
                    return

    def _advance(self, world: World, enemy: Enemy, sighting: Sighting) -> None:
        speed = enemy.row.speed
        if abs(sighting.y - enemy.y) < 1 and enemy.span_left <= sighting.x <= enemy.span_right:
            approach(world, enemy, sighting.x, speed)
            return
        if not enemy.grounded:
            walk(world, enemy, 0.0)
            return
        graph = world.cache.graph(world.state.doors_open, False)
        node, goal = graph.locate(enemy.x, enemy.y), graph.below(sighting.x, sighting.y)
        step = next_hop(world, graph, node, goal, _LEASH) if node and goal else None
        if not (node and step):
            walk(world, enemy, 0.0)
        elif step[1] == "walk":
            approach(world, enemy, graph.position(step[0])[0], speed)
        elif step[1] in ("jump", "drop") and graph.is_safe_floor(step[0]):
            enemy.forget_span()
            enemy.route = route_for(enemy, graph, node, step[0], step[1])
            # On a crate its nearest node may lie round a corner, which a leap would cut through.
            if enemy.route:
                x, y = enemy.route[0]
                if not in_sight(world.scene(), enemy.x, enemy.y, x, y):
                    enemy.route = ()
        else:
            walk(world, enemy, 0.0)


BEHAVIOUR: Final = Gunner()
