"""Pointers to things that may be off screen: rounds, switches, the exit and the hunter."""

import math
from typing import NamedTuple

import pygame

from rogue_env.level.model import Exit, Switch
from rogue_env.level.track import Point
from rogue_env.sim import events as ev
from rogue_env.sim.world import World

from ..camera import HEIGHT, WIDTH, Camera
from ..font import draw_text
from ..palette import GREEN, INK, ORANGE, VIOLET, YELLOW, Colour
from ..sprites import draw_centred, icon, sprite

_SHOWN_TICKS = 300
_PING_TICKS = 70
_MOST_SWITCHES = 8  # the nearest
_MOST_LABELS = 3
_EDGE = pygame.Rect(14, 58, WIDTH - 28, HEIGHT - 72)  # clear of the HUD


class Marker(NamedTuple):
    at: Point
    until: int
    picture: pygame.Surface
    colour: Colour


def next_goal(world: World) -> Switch | Exit:
    """The nearest switch that is live, else the nearest exit."""
    here = world.state.player.x, world.state.player.y
    goals: list[Switch | Exit] = [s for s in world.level.switches if world.is_live(s)]
    return min(goals or world.level.exits, key=lambda goal: math.dist(goal.centre, here))


class Markers:
    def __init__(self, world: World) -> None:
        self._markers: list[Marker] = []
        self._ping: Marker | None = None
        if world.state.tick < _SHOWN_TICKS:
            self._mark_switches(world, _SHOWN_TICKS)

    def hear(self, world: World, event: ev.Event) -> None:
        at, until = (event.x, event.y), event.tick + _SHOWN_TICKS
        match event:
            case ev.ExitUnlocked():
                self._markers = [_goal_marker(way_out, until) for way_out in world.level.exits[:4]]
            case ev.TerminalRead():
                self._markers = [_goal_marker(next_goal(world), until)]
            case ev.SwitchedOn():
                self._markers = [marker for marker in self._markers if marker.at != at]
            case ev.BossStage():
                self._mark_switches(
                    world, until, world.level.arena.floor.switches if world.level.arena else 0
                )
            case ev.HunterAnnounced():
                self._ping = Marker(at, event.tick + 180, icon("skull", VIOLET), VIOLET)
            case ev.HunterPinged() | ev.HunterEntered():
                self._ping = Marker(at, event.tick + _PING_TICKS, icon("skull", VIOLET), VIOLET)

    def draw(self, surface: pygame.Surface, camera: Camera, world: World, clock: int) -> None:
        screen, here = surface.get_rect(), (world.state.player.x, world.state.player.y)
        taken: list[pygame.Rect] = []
        for marker in (*filter(None, [self._ping]), *self._markers):
            if clock >= marker.until:
                continue
            at = camera.at(*marker.at)
            if screen.collidepoint(at):
                if marker is not self._ping or clock < marker.until - _PING_TICKS:
                    _draw_brackets(surface, at, marker.colour, clock)
            elif (spot := _draw_pointer(surface, at, marker.picture, marker.colour, taken)) and len(
                taken
            ) <= _MOST_LABELS:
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
        for round_ in world.state.rounds:
            at = camera.at(round_.x, round_.y)
            if not screen.collidepoint(at):
                _draw_pointer(surface, at, sprite("pip.loaded"), YELLOW, taken)

    def _mark_switches(self, world: World, until: int, among: int = -1) -> None:
        here = world.state.player.x, world.state.player.y
        live = [s for s in world.level.switches if among >> s.index & 1 and world.is_live(s)]
        live.sort(key=lambda switch: math.dist(switch.centre, here))
        self._markers = [_goal_marker(switch, until) for switch in live[:_MOST_SWITCHES]]


def _goal_marker(goal: Switch | Exit, until: int) -> Marker:
    if isinstance(goal, Exit):
        return Marker(goal.centre, until, icon("goal", GREEN), GREEN)
    return Marker(goal.centre, until, icon("goal", ORANGE), ORANGE)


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
