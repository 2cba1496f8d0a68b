"""Which part of the level is on screen."""

import math

from rogue_env.level.model import Box
from rogue_env.level.track import Point
from rogue_env.level.units import SCREEN_COLS, SCREEN_ROWS
from rogue_env.sim.world import World

TILE = 16
SIZE = WIDTH, HEIGHT = SCREEN_COLS * TILE, SCREEN_ROWS * TILE - 2  # 16:9, so a row is cut short

# In pixels. A round's whole range stays in view, and so does nothing that sleeps in mid-level.
_LEAD = 40
_SWEPT_LEAD = 90  # in Overclock
_LOOK_UP = 14
_SLACK = 14  # of height, before the camera follows
_KEEP_X, _KEEP_Y = 170, 76  # the furthest that the player may get from the middle
# How far it may look past the map: a hint of the side walls, and room for the HUD and subtitles.
_PAST_SIDES, _PAST_TOP, _PAST_BOTTOM = 8, 56, 44
_UNDER_HUD = 30  # the row of the screen at which a one-screen map begins, if there is room
_MAX_SHAKE = 5.0


class Camera:
    def __init__(self, world: World) -> None:
        player = world.state.player
        self._lead = float(player.facing * _LEAD)
        self._height = player.y * TILE
        self._x, self._y = self._goal(world)
        self._shake = 0.0
        self.left = self.top = 0
        self.follow(world, 0, 0)

    def shake(self, pixels: float) -> None:
        self._shake = min(_MAX_SHAKE, max(self._shake, pixels))

    def shift(self, tiles: float) -> None:
        """The level has been swapped for one in which everything lies this much further right."""
        self._x += tiles * TILE

    def follow(self, world: World, ticks: int, clock: int) -> None:
        player = world.state.player
        x, y = player.x * TILE, player.y * TILE

        def ease(rate: float) -> float:
            return 1 - (1 - rate) ** ticks

        # The lead makes up for the lag as well, so it is the same at any speed.
        speed = player.vx * TILE
        ahead = _SWEPT_LEAD if player.swept else player.facing * _LEAD
        self._lead += (ahead + min(max(speed * 8, -40), 40) - self._lead) * ease(0.035)
        slack = 0 if player.grounded else _SLACK
        self._height = min(max(self._height, y - slack), y + slack)
        goal_x, goal_y = self._goal(world)
        before = self._x
        self._x += (goal_x - self._x) * ease(0.11)
        self._y += (goal_y - self._y) * ease(0.08)
        if _framed_room(world) is None and not player.swept:
            kept_x = min(max(self._x, x - _KEEP_X), x + _KEEP_X)
            kept_y = min(max(self._y, y - _KEEP_Y), y + _KEEP_Y)
            self._x, self._y = _within_map(world, kept_x, kept_y)
        self._shake *= 1 - ease(0.16)
        # Rounded apart, a runner and a camera at the same speed would jitter against each other.
        in_step = speed and abs(self._x - before - speed * ticks) < 0.5 * abs(speed) * ticks
        middle = round(x) - round(x - self._x) if in_step else round(self._x)
        self.left = middle - WIDTH // 2 + round(self._shake * math.sin(clock * 2.1))
        self.top = round(self._y) - HEIGHT // 2 + round(self._shake * math.cos(clock * 1.7))

    def at(self, x: float, y: float) -> tuple[int, int]:
        """The pixel that shows a point of the level."""
        return round(x * TILE) - self.left, round(y * TILE) - self.top

    def point_at(self, x: int, y: int) -> Point:
        """The point of the level that a pixel shows."""
        return (x + self.left) / TILE, (y + self.top) / TILE

    def bounds(self, margin: float) -> tuple[float, float, float, float]:
        """What it shows and `margin` more, in tiles."""
        left, top = self.left / TILE, self.top / TILE
        return (
            left - margin,
            top - margin,
            left + WIDTH / TILE + margin,
            top + HEIGHT / TILE + margin,
        )

    def _goal(self, world: World) -> Point:
        if (room := _framed_room(world)) is not None:
            left, top, right, bottom = room
            return (left + right) / 2 * TILE, (top + bottom) / 2 * TILE
        # Overclock's corridor fits on the screen, and a jump is easier to judge if it stays put.
        height = math.inf if world.state.player.swept else self._height - _LOOK_UP
        return _within_map(world, world.state.player.x * TILE + self._lead, height)


def _framed_room(world: World) -> Box | None:
    """That of the fight under way, if it fits on the screen."""
    level, state = world.level, world.state
    if level.arena and state.boss_stage:
        room = level.arena.box
    elif state.lock_in >= 0:
        room = level.lock_ins[state.lock_in].box
    else:
        return None
    left, top, right, bottom = room
    return room if (right - left) * TILE <= WIDTH and (bottom - top) * TILE <= HEIGHT - 60 else None


def _within_map(world: World, x: float, y: float) -> Point:
    """A narrow map is centred, and a low one stands on the bottom of the screen. One that
    fits on the screen is shown whole, with its roof behind the HUD if need be."""
    width, height = world.level.width * TILE, world.level.height * TILE
    side = min(WIDTH / 2 - _PAST_SIDES, width / 2)
    if width <= WIDTH and height <= SCREEN_ROWS * TILE:
        below = min(max(HEIGHT - _UNDER_HUD - height, -TILE // 2), _PAST_BOTTOM)
        over_player = world.state.player.y * TILE - TILE + HEIGHT / 2  # where there is no roof
        return width / 2, min(height + below - HEIGHT / 2, over_player)
    top = min(-_PAST_TOP, world.state.player.y * TILE - HEIGHT / 2 + _KEEP_Y) + HEIGHT / 2
    return min(max(x, side), width - side), min(max(y, top), height + _PAST_BOTTOM - HEIGHT / 2)
