"""Where a flying round goes. This moves the round and reports; it changes nothing else.

Real rounds and the aim marker's forecast both fly through here, so they cannot disagree.
"""

import math
from typing import Final, Literal

from mypy_extensions import mypyc_attr

from rogue_env.level.motion import HALF_HEIGHT, HALF_WIDTH
from rogue_env.level.tuning import Tuning

from .. import pits
from ..physics.faces import REACH
from ..physics.rays import cast, enter_box
from ..scene import Scene
from ..state import Enemy, Round

Ending = Literal["caught", "dropped", "buried", "burnt_out", "pit"]

_BACK_OFF: Final = 1e-4  # from a surface, so that the next ray starts outside it
_HIT_MARGIN: Final = 0.1  # the round's own size, against enemies
_MAX_LEGS: Final = 64


@mypyc_attr(acyclic=True)
class Contact:
    def __init__(
        self,
        what: Literal["enemy", "switch", "canister", "bounce"],
        which: int,
        x: float,
        y: float,
        bounced: bool,
    ) -> None:
        self.what, self.x, self.y = what, x, y
        self.which = which  # its index; for a bounce, that of the enemy or -1 for a surface
        self.bounced = bounced  # before this contact


def fly(scene: Scene, round_: Round, distance: float, contacts: list[Contact]) -> Ending | None:
    """Move `distance` along its way, adding what it meets to `contacts`. None if it flies on."""
    tuning = scene.cache.tuning
    for _ in range(_MAX_LEGS):
        x, y, dx, dy = round_.x, round_.y, round_.vx, round_.vy
        leg = min(distance, round_.range_left)
        # A shade further, so that no leg ends on a surface: a ray from there has no normal.
        if impact := cast(scene, x, y, dx, dy, leg + _BACK_OFF):
            leg = impact.distance
        caught = False
        if round_.bounced:
            wide, tall = HALF_WIDTH + tuning.catch_margin, HALF_HEIGHT + tuning.catch_margin
            left, top = scene.x - wide, scene.y - tall
            to_player = enter_box(x, y, dx, dy, left, top, scene.x + wide, scene.y + tall)
            if to_player <= leg:
                leg, caught = to_player, True
        leg, rebuffed_by = _pass_through(scene, round_, leg, contacts)
        round_.x, round_.y = x + dx * leg, y + dy * leg
        round_.range_left -= leg
        distance -= leg

        if pits.has_fallen_out(scene.cache.level, round_.y, pits.ROUND):
            return "pit"
        if rebuffed_by >= 0:
            aim_at(round_, scene.x, scene.y)
            _bounce(tuning, round_, rebuffed_by, contacts)
        elif caught:
            return "caught"
        elif impact and impact.thin and round_.thin_walls_left:
            round_.thin_walls_left -= 1
            round_.x += dx * _BACK_OFF
            round_.y += dy * _BACK_OFF
        elif impact:
            round_.x -= dx * _BACK_OFF
            round_.y -= dy * _BACK_OFF
            round_.vx, round_.vy = impact.reflect(dx, dy)
            if (crate := impact.crate) is not None and crate.explosive:
                contacts.append(Contact("canister", crate.index, crate.x, crate.y, round_.bounced))
                return "dropped"
            if not impact.metal:
                return "buried" if tuning.buries and not round_.bounced else "dropped"
            round_.last_struck = -1
            _bounce(tuning, round_, -1, contacts)
        elif round_.range_left <= 0:
            return "burnt_out" if tuning.burn_out and not round_.bounced else "dropped"
        if distance <= 0:
            return None
    return "dropped"


def aim_at(round_: Round, x: float, y: float) -> None:
    if distance := math.hypot(x - round_.x, y - round_.y):
        round_.vx, round_.vy = (x - round_.x) / distance, (y - round_.y) / distance


def _bounce(tuning: Tuning, round_: Round, off: int, contacts: list[Contact]) -> None:
    contacts.append(Contact("bounce", off, round_.x, round_.y, round_.bounced))
    if not round_.bounced:
        round_.bounced, round_.range_left = True, tuning.round_range


def _pass_through(
    scene: Scene, round_: Round, leg: float, contacts: list[Contact]
) -> tuple[float, int]:
    """Note the enemies and switches along one straight leg, up to any enemy that turns the round.

    Returns how far it gets, and that enemy or -1.
    """
    x, y, dx, dy = round_.x, round_.y, round_.vx, round_.vy
    mid_x, mid_y = x + dx * leg / 2, y + dy * leg / 2
    wide, tall = abs(dx) * leg / 2 + _HIT_MARGIN, abs(dy) * leg / 2 + _HIT_MARGIN
    met: list[tuple[float, int, bool]] = []  # how far, who (a switch below 0), and if it is hard
    for enemy in scene.enemies_around(mid_x, mid_y, wide, tall):
        half_width, half_height = enemy.half_width, enemy.half_height
        if abs(enemy.y - mid_y) < tall + half_height and abs(enemy.x - mid_x) < wide + half_width:
            half_width += _HIT_MARGIN
            half_height += _HIT_MARGIN
            left, top = enemy.x - half_width, enemy.y - half_height
            at = enter_box(x, y, dx, dy, left, top, enemy.x + half_width, enemy.y + half_height)
            if at <= leg and _can_strike(round_, enemy, contacts):
                met.append((at, enemy.index, enemy.row.body != "flesh"))
    cache = scene.cache
    for switch in cache.in_range.at(x, y).switches if leg < REACH else list(cache.level.switches):
        left, top, right, bottom = switch.box
        near = abs(top + 0.5 - mid_y) < tall + 0.5 and abs(left + 0.5 - mid_x) < wide + 0.5
        if near and (at := enter_box(x, y, dx, dy, left, top, right, bottom)) <= leg:
            met.append((at, -1 - switch.index, False))
    if len(met) > 1:
        met.sort()
    for at, index, hard in met:
        if index < 0:
            contacts.append(Contact("switch", -1 - index, x + dx * at, y + dy * at, round_.bounced))
            continue
        contacts.append(Contact("enemy", index, x + dx * at, y + dy * at, round_.bounced))
        round_.last_struck = index
        if hard and not cache.tuning.barrels[round_.barrel].pierces:
            return at, index
    return leg, -1


def _can_strike(round_: Round, enemy: Enemy, contacts: list[Contact]) -> bool:
    if not enemy.is_present or enemy.index == round_.last_struck:
        return False
    blows = sum(contact.what == "enemy" and contact.which == enemy.index for contact in contacts)
    return enemy.row.body == "armour" or blows < enemy.health
