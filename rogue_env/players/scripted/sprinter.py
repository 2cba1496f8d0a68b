"""A bot for Overclock. It rehearses its way through each opening, and shoots what is in line."""

from collections.abc import Callable
from typing import Final

from rogue_env.env.rogue import RogueEnv
from rogue_env.level.corridor import GATE, LENGTH
from rogue_env.planning.forecast import forecast
from rogue_env.planning.manoeuvre import STEP
from rogue_env.sim.buttons import DOWN, FIRE, NONE, RECALL, RELEASED, Buttons, press
from rogue_env.sim.damage import hazard_to_player
from rogue_env.sim.endless.overclock import Overclock, fits
from rogue_env.sim.player.movement import move
from rogue_env.sim.state import Player

_JUMP: Final = press(jump=1)
_DROP: Final = press(aim=DOWN, jump=1)
_WATCHED_STEPS: Final = 6  # of a plan, checked again at each decision against enemies and shots
_BERTH: Final = 0.25  # tiles kept clear of them
_TOO_CLOSE: Final = 5.0  # an enemy this near is shot even if the round will be lost

# Given the player after a tick: True if the goal is met, False if it is missed, None if too soon.
Check = Callable[[Player], bool | None]


class Sprinter:
    """Call it with a `RogueEndless-v0` environment for the next action. It never leans."""

    def __init__(self) -> None:
        self._plan: list[Buttons] = []
        self._expected: tuple[int, float, float] | None = None

    def __call__(self, env: RogueEnv) -> Buttons:
        world = env.world
        assert isinstance(world, Overclock)
        player, tick = world.state.player, world.state.tick
        as_planned = self._expected == (tick, player.x, player.y)
        if not (self._plan and as_planned and _is_clear(world, self._plan[:_WATCHED_STEPS])):
            goal = _next_opening(world)
            self._plan = (
                find_way(world, goal, caution=2)
                or find_way(world, goal, caution=1)
                or find_way(world, goal, caution=0)
                or [RELEASED]
            )
        buttons, after = self._plan.pop(0), player.copy()
        _rehearse(world, after, buttons, tick, lambda _: None, caution=0)
        self._expected = tick + STEP, after.x, after.y
        return press(buttons.move, buttons.aim, buttons.jump, _gun(world, buttons))


def find_way(world: Overclock, goal: Check, caution: int) -> list[Buttons] | None:
    """Actions that meet the goal. Caution 1 keeps off hazards, 2 off enemies and shots as well."""
    tried: set[tuple[int, float, float, int]] = set()

    def search(player: Player, tick: int) -> list[Buttons] | None:
        for buttons in _choices(player):
            after = player.copy()
            arrived = _rehearse(world, after, buttons, tick, goal, caution)
            if arrived:
                return [buttons]
            key = tick, round(after.y, 1), round(after.vy, 2), buttons.jump
            if arrived is None and key not in tried:
                tried.add(key)
                if rest := search(after, tick + STEP):
                    return [buttons, *rest]
        return None

    return search(world.state.player, world.state.tick)


def _choices(player: Player) -> tuple[Buttons, ...]:
    if player.held.jump:
        return (_JUMP, RELEASED) if player.vy < 0 else (RELEASED,)
    if player.grounded:
        return RELEASED, _JUMP, _DROP
    return (RELEASED, _JUMP) if player.vy > 0 else (RELEASED,)


def _next_opening(world: Overclock) -> Check:
    if barrier := world.next_barrier:
        return lambda player: fits(player, barrier) if player.x >= barrier.x else None
    return lambda player: player.x >= GATE + LENGTH or None


def _is_clear(world: Overclock, plan: list[Buttons]) -> bool:
    if not (world.awake or world.state.shots):
        return True
    player, tick = world.state.player.copy(), world.state.tick
    return all(
        _rehearse(world, player, buttons, tick + STEP * step, lambda _: None, caution=2) is None
        for step, buttons in enumerate(plan)
    )


def _rehearse(
    world: Overclock, player: Player, buttons: Buttons, start: int, goal: Check, caution: int
) -> bool | None:
    """Move a copy of the player through one action. False if it is hurt."""
    cache, terrain = world.cache, world.terrain
    for tick in range(start + 1, start + STEP + 1):
        near = cache.close.at(player.x, player.y)
        move(cache, terrain, [], near, player, buttons, tick, [])
        if caution and hazard_to_player(terrain, near, player, tick):
            return False
        if caution > 1 and _is_struck(world, player, tick - world.state.tick):
            return False
        if (arrived := goal(player)) is not None:
            return arrived
    return None


def _is_struck(world: Overclock, player: Player, ahead: int) -> bool:
    """If every enemy and shot keeps going as it is for `ahead` ticks."""
    for enemy in world.awake:
        if (
            abs(enemy.x + enemy.vx * ahead - player.x)
            < enemy.half_width + player.half_width + _BERTH
        ):
            if abs(enemy.y + enemy.vy * ahead - player.y) < enemy.half_height + player.half_height:
                return True
    for shot in world.state.shots:
        x, y = shot.x + shot.vx * ahead, shot.y + shot.vy * ahead
        if player.overlaps(x - _BERTH, y - _BERTH, x + _BERTH, y + _BERTH):
            return True
    return False


def _gun(world: Overclock, buttons: Buttons) -> int:
    state, player = world.state, world.state.player
    if any(round_.bounced for round_ in state.rounds):
        return RECALL
    if state.ammo and world.awake and not (state.rounds or buttons.aim or player.held.gun == FIRE):
        shot = forecast(world.scene(), player.barrel, player.facing, 0)
        if struck := shot.meets("enemy"):
            if shot.comes_back or state.enemies[struck[0]].x - player.x < _TOO_CLOSE:
                return FIRE
    return NONE
