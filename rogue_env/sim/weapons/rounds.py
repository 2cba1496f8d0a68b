"""The life of a round outside the magazine: flying, loose, recalled, carried off, or a bomb."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Final, Literal

from rogue_env.level.units import TICK_RATE

from .. import pits
from ..buttons import RECALL
from ..damage import strike
from ..events import Blast, Bounced, Loss, RoundDropped, RoundLost, RoundRecovered
from ..physics.rays import in_sight, is_within
from ..physics.rigid_bodies import stays_put, tumble
from ..physics.solver import LOOSE_ROUND, ROLLER, Matter
from ..pieces.switches import switch_on
from ..state import CRATE_HALF, ROUND_RADIUS, SETTLED, Enemy, Round
from .alt_fires import is_of_last_shot
from .blasts import blast, detonate
from .flight import Contact, aim_at, fly

if TYPE_CHECKING:
    from ..world import World

_ARMS_LENGTH: Final = 1.5  # more than the widest catch
_GRAZE: Final = 0.05
_OUTRUN: Final = 1.5  # a round is always this much faster than the player


def move_rounds(world: World) -> None:
    recalling = world.state.player.held.gun == RECALL
    x, reach = world.state.player.x, _ARMS_LENGTH
    if recalling:
        reach += world.tuning.recall_range
    for round_ in world.state.rounds.copy():
        mode = round_.mode
        if round_.still == SETTLED and mode == "loose" and not -reach < round_.x - x < reach:
            continue
        if mode == "flying":
            _fly(world, round_, recalling)
        elif mode == "carried":
            carrier = world.state.enemies[round_.carrier]
            round_.x, round_.y = carrier.x, carrier.y
        elif mode == "bomb":
            _roll(world, round_, recalling)
        elif _touches_player(world, round_):
            recover(world, round_, "recalled" if mode == "pulled" else "picked_up")
        elif recalling and can_recall(world, round_):
            _pull(world, round_)
        elif mode == "pulled":
            _drop(world, round_)
        else:
            _tumble(world, round_, LOOSE_ROUND)


def can_recall(world: World, round_: Round) -> bool:
    player = world.state.player
    return (
        round_.bounced
        and round_.mode != "carried"
        and is_within(round_.x - player.x, round_.y - player.y, world.tuning.recall_range)
        and in_sight(world.scene(), player.x, player.y, round_.x, round_.y)
    )


def recover(
    world: World, round_: Round, how: Literal["caught", "picked_up", "recalled", "returned"]
) -> None:
    world.state.rounds.remove(round_)
    world.state.ammo += 1
    world.state.player.recall_served = True
    world.emit(RoundRecovered, round_, round_.serial, how)


def release_rounds(world: World, carrier: Enemy) -> None:
    """A dead enemy's rounds fall where it fell, even if that is down a pit."""
    for round_ in world.state.rounds:
        if round_.mode == "carried" and round_.carrier == carrier.index:
            round_.x, round_.y, round_.carrier = carrier.x, carrier.y, -1
            round_.vx, round_.vy = 0.0, -1.0
            _drop(world, round_)


def lose_round(world: World, round_: Round, cause: Loss) -> None:
    world.state.rounds.remove(round_)
    world.state.rounds_lost += 1
    world.emit(RoundLost, round_, round_.serial, cause)


def find_lost_round(world: World) -> bool:
    """Put one back in the magazine, if any is lost."""
    state = world.state
    if not state.rounds_lost:
        return False
    state.rounds_lost, state.ammo = state.rounds_lost - 1, state.ammo + 1
    return True


def _drop(world: World, round_: Round, speed: float | None = None) -> None:
    """Hand a round to the solver, still heading the way it was."""
    speed = world.tuning.drop_speed if speed is None else speed
    if world.terrain.is_solid(round_.x, round_.y):
        _leave_thin_wall(world, round_)
    round_.mode, round_.bounced, round_.still = "loose", True, 0
    round_.vx *= speed / TICK_RATE
    round_.vy *= speed / TICK_RATE
    world.emit(RoundDropped, round_, round_.serial)


def _leave_thin_wall(world: World, round_: Round) -> None:
    """A rail can run out inside one. It falls out of the player's side, if that is open."""
    col = math.floor(round_.x)
    sides = col - ROUND_RADIUS, col + 1 + ROUND_RADIUS
    open_sides = [x for x in sides if not world.terrain.is_solid(x, round_.y)]
    round_.x = min(open_sides, key=lambda x: abs(x - world.state.player.x), default=round_.x)


def _fly(world: World, round_: Round, recalling: bool) -> None:
    tuning, player = world.tuning, world.state.player
    recalled = recalling and can_recall(world, round_)
    if recalled:
        aim_at(round_, player.x, player.y)
    speed = max(tuning.round_speed, _OUTRUN * tuning.run_speed)
    speed *= tuning.barrels[round_.barrel].speed
    if player.alt_fire == "steer" and is_of_last_shot(player, round_):
        speed *= tuning.steer_speed
    contacts: list[Contact] = []
    ending = fly(world.scene(), round_, speed / TICK_RATE, contacts)
    for contact in contacts:
        which = contact.which
        if contact.what == "enemy":
            strike(world, world.state.enemies[which], "round", round_, contact.bounced)
        elif contact.what == "switch":
            switch_on(world, world.level.switches[which])
        elif contact.what == "canister":
            detonate(world, world.state.crates[which], round_, chained=False)
        else:
            off = "surface" if which < 0 else world.state.enemies[which].kind
            world.events.append(Bounced(world.state.tick, contact.x, contact.y, round_.serial, off))
    if ending == "caught":
        recover(world, round_, "recalled" if recalled else "caught")
    elif contacts and contacts[-1].what == "canister":
        _throw_out(world, round_)
    elif ending == "dropped":
        _drop(world, round_)
    elif ending:
        lose_round(world, round_, ending)


def _touches_player(world: World, round_: Round) -> bool:
    player, margin = world.state.player, world.tuning.catch_margin
    return (
        abs(round_.x - player.x) < player.half_width + margin
        and abs(round_.y - player.y) < player.half_height + margin
    )


def _pull(world: World, round_: Round) -> None:
    player = world.state.player
    gap = math.hypot(player.x - round_.x, player.y - round_.y)
    step = min(gap, max(world.tuning.recall_speed, _OUTRUN * world.tuning.run_speed) / TICK_RATE)
    aim_at(round_, player.x, player.y)
    round_.mode = "pulled"
    round_.x += round_.vx * step
    round_.y += round_.vy * step


def _tumble(world: World, round_: Round, matter: Matter) -> None:
    if stays_put(world, round_, matter):
        return
    tumble(world, round_, matter, world.scene().crates_around(round_.x, round_.y))
    if pits.has_fallen_out(world.level, round_.y, pits.ROUND):
        lose_round(world, round_, "pit")


def _roll(world: World, bomb: Round, recalling: bool) -> None:
    size = ROUND_RADIUS
    box = bomb.x - size, bomb.y - size, bomb.x + size, bomb.y + size
    enemies = world.scene().enemies_around(bomb.x, bomb.y, size, size)
    meets_a_foe = any(e.is_present and e.row.hostile and e.overlaps_box(box) for e in enemies)
    if recalling or meets_a_foe or _touches_a_canister(world, bomb):
        world.emit(Blast, bomb, world.tuning.blast_radius)
        blast(world, bomb, bomb.x, bomb.y, world.tuning.blast_radius, "blast")
        _throw_out(world, bomb)
    else:
        _tumble(world, bomb, ROLLER)


def _touches_a_canister(world: World, bomb: Round) -> bool:
    reach = CRATE_HALF + ROUND_RADIUS + _GRAZE
    return any(
        crate.explosive and abs(crate.x - bomb.x) < reach and abs(crate.y - bomb.y) < reach
        for crate in world.awake_crates
    )


def _throw_out(world: World, round_: Round) -> None:
    """Of a blast: up, and a little toward the player."""
    round_.vx, round_.vy = math.copysign(0.28, world.state.player.x - round_.x), -0.96
    _drop(world, round_, world.tuning.blast_throw)
