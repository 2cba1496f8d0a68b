"""What the later part of a route depends on, gathered while working back along it."""

from __future__ import annotations

from typing import Final

from rogue_env.level.model import Box, indices
from rogue_env.planning.planner import planner_of
from rogue_env.planning.supplies import supplies_of
from rogue_env.sim.state import Enemy, State
from rogue_env.sim.world import World

from .berths import berths, shift
from .stepping import NOWHERE, footing, has_a_round_in_flight
from .takes import Take, record_take, span
from .targets import EXIT, Target, has_the_rounds, is_attained, living, milestones, plan_for
from .tricks import Entry

_ENTRY_SPACING: Final = 0.4  # tiles that a crate has moved
_ALL: Final = 10**6  # milestones


class Dependencies:
    """Its fields are bit masks, but for the milestones."""

    def __init__(self, sandbox: World, to_kill: int, switches: int) -> None:
        self._world, self._to_kill, self._dead = sandbox, to_kill, to_kill
        self._switches, self._milestones = switches, _ALL
        self._doors = self._crates = self._items = self._enemies = 0

    def copy(self) -> Dependencies:
        twin = Dependencies(self._world, self._to_kill, self._switches)
        twin._doors, twin._crates = self._doors, self._crates
        twin._items, twin._enemies = self._items, self._enemies
        twin._dead, twin._milestones = self._dead, self._milestones
        return twin

    def short_of(self, target: Target) -> Dependencies:
        """For another way to a target, on which what else is achieved is by the by."""
        twin = self.copy()
        if target.node != EXIT:
            twin._dead, twin._milestones = target.dead, target.milestones
        return twin

    def add_target(self, target: Target) -> None:
        self._doors |= target.doors
        self._switches |= target.switches
        self._items |= target.held | target.untaken
        self._enemies |= target.alive
        self._crates |= sum(1 << index for index, _, _ in target.crates)

    def add_travel(self, state: State, target: Target) -> None:
        """The doors on the graph's way from a state to a target."""
        world, boxes = self._at(state), []
        routes, node = plan_for(world.cache, state.ways_open, target.node).routes, footing(world)
        while world.level.doors and node != NOWHERE and (step := routes.step(node)) is not None:
            (x, y), (to_x, to_y) = routes.graph.position(node), routes.graph.position(step[0])
            rise = 0.0 if step[1] == "walk" else 1.0
            boxes.append(span(x, min(y, to_y) - rise, to_x, max(y, to_y)))
            node = step[0]
        self._add_doors(boxes)

    def add_trick(self, take: Take, target: Target, is_routine: bool) -> list[Enemy]:
        """Returns the enemies that it cannot do without, as they are when it begins."""
        level, supplies = self._world.level, supplies_of(self._world.cache)
        first, last = take.states[0], take.states[-1]
        fired = [barrel for step in take.barrels for barrel in step]
        for index in indices(supplies.held(self._at(first)) | last.taken & ~first.taken):
            kind = level.items[index].kind
            if kind in fired or not (is_routine or kind in level.tuning.barrels):
                self._items |= 1 << index & supplies.all
        self._crates |= take.used_crates()
        self._add_doors(take.swept())
        for index in indices(self._to_kill & ~self._dead):
            if not first.enemies[index].health and _crosses_the_beat(take, first.enemies[index]):
                self._dead |= 1 << index
        partners: list[Enemy] = []
        for index in [] if is_routine else take.met_enemies():
            if last.enemies[index].health and self._fails_without(take, index, target):
                self._enemies |= 1 << index
                partners.append(first.enemies[index])
        return partners

    def entries(self, take: Take, rounds: int) -> list[Entry]:
        """The start of a trick, and places along each push in it."""
        entries, last = [Entry(0, self._target_at(take.states[0], rounds))], 0
        for step in range(1, len(take.actions)):
            world, before = self._at(take.states[step]), take.states[last]
            if footing(world) != NOWHERE and not has_a_round_in_flight(world):
                shifts = [
                    shift(world.cache, before, world.state, c.index) for c in world.awake_crates
                ]
                if max(shifts, default=0.0) > _ENTRY_SPACING:
                    entries.append(Entry(step, self._target_at(world.state, rounds)))
                    last = step
        return entries

    def _at(self, state: State) -> World:
        self._world.adopt(state)
        return self._world

    def _add_doors(self, boxes: list[Box]) -> None:
        for door in self._world.level.doors:
            if any(door.overlaps(box[0], box[1], box[2], box[3]) for box in boxes):
                self._doors |= 1 << door.index
                self._switches |= door.switches

    def _fails_without(self, take: Take, index: int, target: Target) -> bool:
        world = self._at(take.states[0].copy())
        enemy = world.state.enemies[index]
        if not enemy.row.killable:
            return False
        enemy.health = 0
        world.remove(enemy)
        without = record_take(world, world.state, take.actions)
        return not any(is_attained(target, self._at(state)) for state in without.states)

    def _target_at(self, state: State, rounds: int) -> Target:
        world, supplies, player = self._at(state), supplies_of(self._world.cache), state.player
        graph = world.cache.graph(state.ways_open, False)
        target = Target(
            node=graph.under(player.x, player.y) or graph.node(int(player.x), int(player.y)),
            switches=self._switches & state.switches_on,
            doors=self._doors & state.ways_open & ~world.objectives.doors_moved(),
            milestones=min(milestones(world), self._milestones),
            dead=self._dead & ~living(world, self._dead),
            alive=living(world, self._enemies),
            held=self._items & supplies.held(world),
            untaken=self._items & supplies.untaken(world),
            rounds=rounds,
            crates=berths(world.cache, state, list(indices(self._crates))),
        )
        # If the route got on without them, it bought its rounds further on.
        if planner_of(world.cache).reclaimers and not has_the_rounds(target, world, target.node):
            return target._replace(rounds=state.ammo)
        return target


def _crosses_the_beat(take: Take, enemy: Enemy) -> bool:
    left, right = (enemy.span_left, enemy.span_right) if enemy.has_span else (enemy.x, enemy.x)
    return any(
        left - 1 < state.player.x < right + 1 and abs(state.player.y - enemy.y) < 1
        for state in take.states
    )
