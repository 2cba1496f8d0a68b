"""Pointers to things that may be off screen: rounds, the next goal, threats and the hunter."""

import math
import sys
from typing import NamedTuple

import pygame

from rogue_env.level.track import Point
from rogue_env.planning.guide import Guide
from rogue_env.planning.planner import RECLAIMER
from rogue_env.sim import events as ev
from rogue_env.sim.objectives import foes_in
from rogue_env.sim.pieces.reclaimer import has_business
from rogue_env.sim.world import World

from ..camera import HEIGHT, WIDTH, Camera
from ..figures.bystanders import countdowns
from ..font import draw_text
from ..palette import GREEN, INK, ORANGE, PINK, RED, VIOLET, YELLOW, Colour
from ..sprites import draw_centred, icon, sprite

_SHOWN_TICKS = 300
_PING_TICKS = 70
_ASKING_TICKS = 60
# After each of these the next goal is pointed out.
_TURNING_POINTS = (
    ev.ExitUnlocked,
    ev.TerminalRead,
    ev.SwitchedOn,
    ev.BossStage,
    ev.LockInCleared,
    ev.CheckpointReached,
    ev.LockedIn,
)
_NEED_NO_ROUND = "exit", "switch", "pickup", "round"  # kinds of goal
_EDGE = pygame.Rect(14, 58, WIDTH - 28, HEIGHT - 72)  # clear of the HUD


class Marker(NamedTuple):
    at: Point
    until: int
    picture: pygame.Surface
    colour: Colour
    enemy: int | None = None  # whom it follows


def goal_marker(world: World, until: int) -> Marker | None:
    """For what the guidance would do next. A fight needs none."""
    plan = Guide(world).plan
    if world.state.lock_in >= 0 or (plan.goal.kind == "boss" and world.state.boss_stage):
        return None
    colour = GREEN if plan.goal.kind == "exit" else ORANGE
    enemy = plan.goal.which if plan.goal.kind == "enemy" else None
    return Marker((plan.x, plan.y), until, icon("goal", colour), colour, enemy)


def reclaimer_marker(world: World) -> Marker | None:
    """The nearest, if the next goal takes a round and there is none to fetch."""
    state, level = world.state, world.level
    machines = [item.centre for item in level.items if item.kind == "reclaimer"]
    if state.lock_in >= 0:
        machines = [at for at in machines if level.lock_ins[state.lock_in].holds(*at)]
    if not machines:
        return None
    goal = Guide(world).heading().goal
    if goal.kind in _NEED_NO_ROUND and goal != RECLAIMER:
        return None
    x, y = min(machines, key=lambda at: math.dist(at, (state.player.x, state.player.y)))
    return Marker((x, y - 0.4), sys.maxsize, icon("eye", PINK), PINK)


def unseen_threats(world: World, camera: Camera) -> list[Point]:
    """Hatches that are about to open off screen; or else a lock-in's nearest foe, if all are."""
    state, (left, top, right, bottom) = world.state, camera.bounds(0)

    def is_unseen(at: Point) -> bool:
        return not (left < at[0] < right and top < at[1] < bottom)

    opening = [each.hatch.centre for each in world.cache.hatches if each.ticks_left(world)]
    if opening or state.lock_in < 0:
        return list(filter(is_unseen, opening))
    foes = [(foe.x, foe.y) for foe in foes_in(state, world.level.lock_ins[state.lock_in])]
    foes.sort(key=lambda at: math.dist(at, (state.player.x, state.player.y)))
    return foes[:1] if all(map(is_unseen, foes)) else []


class Markers:
    def __init__(self, world: World) -> None:
        self.goal: Marker | None = None
        self._ping: Marker | None = None
        self._reclaimer: Marker | None = None
        self._asked_at = -_SHOWN_TICKS  # whether the reclaimer is the way on
        # Until when a goal is wanted that has yet to be found: planning waits for a picture.
        self._wanted_until = 0 if world.state.player.swept else world.state.tick + _SHOWN_TICKS

    def hear(self, world: World, event: ev.Event) -> None:
        at = event.x, event.y
        if isinstance(event, _TURNING_POINTS) and not world.state.player.swept:
            self.goal, self._wanted_until = None, event.tick + _SHOWN_TICKS
        match event:
            case ev.Killed(enemy=index) if self.goal and self.goal.enemy == index:
                self.goal = None
            case ev.Won():
                self.goal, self._wanted_until = None, 0
            case ev.HunterAnnounced():
                self._ping = Marker(at, event.tick + 180, icon("skull", VIOLET), VIOLET)
            case ev.HunterPinged() | ev.HunterEntered():
                self._ping = Marker(at, event.tick + _PING_TICKS, icon("skull", VIOLET), VIOLET)

    def most_pressing(self, world: World) -> Marker | None:
        """A life at stake, then an empty magazine, then the goal."""
        state = world.state
        for bystander, _ in countdowns(world):
            return Marker((bystander.x, bystander.y), sys.maxsize, icon("person", RED), RED)
        if state.outcome != "playing" or not has_business(world):
            self._reclaimer, self._asked_at = None, -_SHOWN_TICKS
        elif state.tick - self._asked_at >= _ASKING_TICKS:
            if all(round_.resting or round_.mode == "carried" for round_ in state.rounds):
                self._reclaimer, self._asked_at = reclaimer_marker(world), state.tick
        return self._reclaimer or self.goal

    def draw(self, surface: pygame.Surface, camera: Camera, world: World, clock: int) -> None:
        screen, here = surface.get_rect(), (world.state.player.x, world.state.player.y)
        taken: list[pygame.Rect] = []
        if clock < self._wanted_until:
            self.goal, self._wanted_until = goal_marker(world, self._wanted_until), 0
        if self.goal and self.goal.enemy is not None:
            enemy = world.state.enemies[self.goal.enemy]
            self.goal = self.goal._replace(at=(enemy.x, enemy.y))
        for marker in filter(None, (self._ping, self.most_pressing(world))):
            if clock >= marker.until:
                continue
            at = camera.at(*marker.at)
            if screen.collidepoint(at):
                if marker is not self._ping or clock < marker.until - _PING_TICKS:
                    _draw_brackets(surface, at, marker.colour, clock)
            elif spot := _draw_pointer(surface, at, marker.picture, marker.colour, taken):
                label = f"{math.dist(marker.at, here):.0f} m"
                on_left = spot[0] < WIDTH / 2
                beside = spot[0] + (10 if on_left else -10), spot[1] - 3
                draw_text(
                    surface,
                    label,
                    beside,
                    marker.colour,
                    "left" if on_left else "right",
                    outline=INK,
                )
        for threat in unseen_threats(world, camera):
            _draw_pointer(surface, camera.at(*threat), icon("alert", RED), RED, taken)
        for round_ in world.state.rounds:
            at = camera.at(round_.x, round_.y)
            if not screen.collidepoint(at):
                _draw_pointer(surface, at, sprite("pip.loaded"), YELLOW, taken)


def _draw_brackets(surface: pygame.Surface, at: Point, colour: Colour, clock: int) -> None:
    reach = 14 + round(2 * math.sin(clock / 9))
    for dx in (-1, 1):
        for dy in (-1, 1):
            x, y = at[0] + dx * reach, at[1] + dy * reach
            pygame.draw.lines(surface, colour, False, ((x - 4 * dx, y), (x, y), (x, y - 4 * dy)))


def _draw_pointer(
    surface: pygame.Surface,
    at: Point,
    picture: pygame.Surface,
    colour: Colour,
    taken: list[pygame.Rect],
) -> Point | None:
    """At the screen's edge, moved aside from those already there. None if there is no room."""
    way = (pygame.Vector2(at) - _EDGE.center).normalize()
    to_side = _EDGE.w / 2 / abs(way.x) if way.x else math.inf
    to_end = _EDGE.h / 2 / abs(way.y) if way.y else math.inf
    spot = _EDGE.center + way * min(to_side, to_end)
    aside = pygame.Vector2(0, 13) if to_side < to_end else pygame.Vector2(46, 0)
    for step in (0, 1, -1, 2, -2, 3, -3):
        x, y = spot + aside * step
        room = pygame.Rect(x - 22, y - 6, 44, 12)
        if room.collidelist(taken) < 0 and _EDGE.inflate(4, 4).collidepoint(x, y):
            taken.append(room)
            arrow = [
                (x, y) + way.rotate(turn) * reach for turn, reach in ((0, 11), (28, 7), (-28, 7))
            ]
            pygame.draw.polygon(surface, INK, arrow, 3)
            pygame.draw.polygon(surface, colour, arrow)
            draw_centred(surface, picture, (x, y))
            return x, y
    return None
