"""Sound arguments that a level can no longer be won from a given state."""

from functools import lru_cache
from math import floor
from typing import Literal, NamedTuple

from rogue_env.level.model import Box, Level, LockIn, Switch
from rogue_env.level.tiles import ONE_WAY, SPIKES
from rogue_env.sim.cache import LevelCache, cache_of
from rogue_env.sim.objectives import foes_in
from rogue_env.sim.pieces.switches import doors_opened_by
from rogue_env.sim.state import Enemy
from rogue_env.sim.traits import Traits
from rogue_env.sim.world import World

from .envelope import Envelope, envelope_of
from .mechanics import traits_of
from .supplies import supplies_of

_MOST_SUSPECTS = 16  # of the switches that may bar the way


class Proof(NamedTuple):
    # "ammo" if a round would make the argument fail; "spent" if a worn-off pickup would.
    kind: Literal["ammo", "trap", "spent"]
    reason: str


class Prospects:
    """The most that could come of a state."""

    def __init__(self, envelope: Envelope, reached: int, in_range: int, switches_on: int) -> None:
        self.envelope, self.switches_on = envelope, switches_on
        self._reached, self._in_range = reached, in_range  # for the player's feet, and for rounds

    def can_touch(self, box: Box) -> bool:
        return self.envelope.touches(self._reached, box)

    def can_shoot(self, box: Box) -> bool:
        return self.envelope.touches(self._in_range, box)


def why_unwinnable(world: World) -> Proof | None:
    """None if no argument is known, which does not mean that there is a win."""
    state = world.state
    if state.outcome != "playing" or (state.tick and not state.player.grounded):
        return None
    if reason := _obstacle(world, True, 0):
        return Proof("trap", reason)
    spent = supplies_of(world.cache).spent(world)
    if spent and (reason := _obstacle(world, True, spent)):
        return Proof("spent", reason)
    if state.ammo or state.rounds:
        return None
    room = world.level.lock_ins[state.lock_in] if state.lock_in >= 0 else None
    shut = room.doors & ~state.doors_open if room else 0
    if (best := prospects(world, False, spent, shut)) is None or _can_rearm(world, best):
        return None
    if room and shut == room.doors and _is_locked_in_for_good(world, best, room):
        return Proof("ammo", "there are no rounds, and the lock-in opens only once all are dead")
    if not _can_rearm(world, prospects(world, False, spent) or best):
        if reason := _obstacle(world, False, spent):
            return Proof("ammo", f"there are no rounds, and {reason}")
    return None


def _can_rearm(world: World, best: Prospects) -> bool:
    if not (world.state.rounds_lost and best.envelope.traits.rearms):
        return False
    tuning = world.tuning
    boxes = [each.piece.box for each in world.cache.pieces if _rearms(each.traits(tuning))]
    for enemy in world.state.enemies:
        if enemy.health and _rearms(world.behaviour(enemy).traits(tuning)):
            boxes.append((enemy.x - 0.5, enemy.y - 0.5, enemy.x + 0.5, enemy.y + 0.5))
    return any(map(best.can_touch, boxes))


def _rearms(traits: Traits | None) -> bool:
    return traits is not None and traits.rearms


def _is_locked_in_for_good(world: World, best: Prospects, room: LockIn) -> bool:
    level, traits = world.level, best.envelope.traits
    is_held = any(_is_safe(level, traits, enemy) for enemy in foes_in(world.state, room))
    # One who can get out of the room by another way has the doors open again.
    left, top, right, bottom = room.box
    beyond: list[Box] = [(0, 0, left - 2, level.height), (right + 2, 0, level.width, level.height)]
    beyond += [(0, 0, level.width, top - 2), (0, bottom + 2, level.width, level.height)]
    sides = [box for box in beyond if box[0] < box[2] and box[1] < box[3]]
    return is_held and not any(map(best.can_touch, sides)) and not _reaches_an_exit(level, best)


def prospects(
    world: World, armed: bool, spent: int = 0, shut: int = 0, thrown: int = 0
) -> Prospects | None:
    """Without the items that are `spent`, with the doors `shut` for good, and with the switches
    `thrown` for nothing. None where some mechanic has not declared what it can do."""
    state, player = world.state, world.state.player
    col, row = int(player.x), floor(player.y + player.half_height - 1e-3)
    found: Prospects | None = _prospects(
        world.cache, col, row, state.ways_open, state.switches_on | thrown, armed, spent, shut
    )
    return found


@lru_cache(maxsize=1024)
def _prospects(
    cache: LevelCache,
    col: int,
    row: int,
    doors_open: int,
    switches_on: int,
    armed: bool,
    spent: int,
    shut: int,
) -> Prospects | None:
    level, objectives, traits = cache.level, cache.objectives, traits_of(cache, armed, spent)
    if traits is None:
        return None
    # A door that will open can be stood on until it does, and some that are open will close.
    closing = [door for door in level.doors if door.can_close]
    steps = cache.all_doors if objectives.doors_moved() or closing else ~doors_open
    # Any plate might be weighed down, and any stage come.
    doors_open |= objectives.doors_open_at_first()
    doors_open |= sum(1 << door.index for door in closing if not door.switches) & ~shut
    while True:
        envelope = envelope_of(cache, doors_open, traits)
        footholds = [door.box for door in level.doors if (steps & doors_open) >> door.index & 1]
        reached = envelope.reach(col, row, footholds)
        best = Prospects(envelope, reached, envelope.line_of_fire(reached) if armed else 0, 0)
        for switch in level.switches:
            if not switches_on >> switch.index & 1:
                if (not switch.shot_only and best.can_touch(switch.box)) or best.can_shoot(
                    switch.box
                ):
                    switches_on |= 1 << switch.index
        opened = doors_open | doors_opened_by(level, switches_on) & ~shut
        if opened == doors_open:
            best.switches_on = switches_on
            return best
        doors_open = opened


def _obstacle(world: World, armed: bool, spent: int) -> str | None:
    level, state, best = world.level, world.state, prospects(world, armed, spent)
    if best is None:
        return None
    stuck = [switch for switch in level.switches if not best.switches_on >> switch.index & 1]
    if not _reaches_an_exit(level, best):
        x, y = level.exits[0].centre
        reason = f"no run, jump or fall leads to the exit at ({x:g}, {y:g})"
        bar = _barring_switch(world, best, stuck, armed, spent)
        return f"{reason}; {_switch_trouble(bar)}" if bar else reason
    if state.unlocked:
        return None
    needed = world.objectives.switches_to_throw(state)
    for switch in stuck:
        if needed >> switch.index & 1:
            return f"the exit needs every switch, but {_switch_trouble(switch)}"
    if not armed and (why := world.objectives.why_rounds_are_needed(state)):
        return why
    for enemy in state.enemies if level.exit_rule == "clear" else []:
        if not enemy.counts:
            continue
        box = enemy.x - 0.1, enemy.y - 0.1, enemy.x + 0.1, enemy.y + 0.1
        if (
            enemy.is_present
            and enemy.y > 0
            and not best.can_shoot(box)
            and _is_safe(level, best.envelope.traits, enemy)
        ):
            if not armed:  # one constraint, whoever is left and wherever it has walked to
                return "the exit needs every enemy dead, but not all can be killed without one"
            return (
                f"the exit needs every enemy dead, but nothing can kill the {enemy.kind} "
                f"at ({enemy.x:.1f}, {enemy.y:.1f})"
            )
    return None


def _reaches_an_exit(level: Level, best: Prospects | None) -> bool:
    return best is None or any(best.can_touch(exit_.box) for exit_ in level.exits)


def _barring_switch(
    world: World, best: Prospects, stuck: list[Switch], armed: bool, spent: int
) -> Switch | None:
    """One whose door the player comes up against, and that the way to an exit cannot do without."""

    def would_do(thrown: int) -> bool:
        return _reaches_an_exit(world.level, prospects(world, armed, spent, 0, thrown))

    every = sum(1 << switch.index for switch in stuck)
    if not (stuck and would_do(every)):
        return None
    wired = 0
    for door in world.level.doors:
        wired |= door.switches * best.can_touch(door.box)
    met = [switch for switch in stuck if wired >> switch.index & 1][:_MOST_SUSPECTS]
    bars = (switch for switch in met if not would_do(every ^ 1 << switch.index))
    # Where there are several ways, any switch that would open one.
    return next(bars, None) or next((s for s in met if would_do(1 << s.index)), None)


def _switch_trouble(switch: Switch) -> str:
    x, y = switch.centre
    return f"the switch at ({x:g}, {y:g}) cannot be {'shot' if switch.shot_only else 'reached'}"


def _is_safe(level: Level, traits: Traits, enemy: Enemy) -> bool:
    """Whether only a round could kill it: enemies do not walk into pits or hazards unshoved."""
    if enemy.row.moves == "fixed":
        return True
    if traits.supports or traits.blocks or enemy.shoved:
        return False
    if traits.shoves:
        hazards = any(piece.is_hazard(level.tuning) for piece in cache_of(level).pieces)
        spikes = any(SPIKES in row for row in level.tiles)
        return not (hazards or spikes) and min(level.tiles[-1]) >= ONE_WAY
    if enemy.row.moves == "flies":
        return True
    left = right = enemy.x
    if enemy.has_span:
        left, right = min(left, enemy.span_left), max(right, enemy.span_right)
    # A floor that is a door may be opened under it.
    trapdoors = any(
        door.box[1] > enemy.y and door.box[0] < right and door.box[2] > left for door in level.doors
    )
    has_floor = any(row[int(enemy.x)] >= ONE_WAY for row in level.tiles[int(enemy.y) + 1 :])
    return has_floor and not trapdoors
