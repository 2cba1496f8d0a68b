"""The text of signs, terminals and bystanders. It stands still on the screen, clear of the line
of fire, and stays for as long as it takes to read."""

import math
from collections.abc import Sequence
from itertools import pairwise

import pygame

from rogue_env.level import tiles
from rogue_env.level.model import Sign, Terminal
from rogue_env.level.track import Point
from rogue_env.level.units import ticks
from rogue_env.planning.forecast import forecast_aim
from rogue_env.sim import events as ev
from rogue_env.sim.physics.rays import ray_end
from rogue_env.sim.world import World

from ..camera import HEIGHT, TILE, WIDTH, Camera
from ..chrome import draw_panel
from ..figures.aim import aiming
from ..font import LINE_HEIGHT, draw_text, text_width, wrap
from ..light import glow
from ..options import Options
from ..palette import CYAN, GREEN, WHITE
from ..sprites import draw_centred, icon

Board = Sign | Terminal

_BESIDE = 2.0  # tiles, within which a board is read whatever is in the way
_SEEN_X, _SEEN_Y = 6.0, 3.5  # and within which it is read if it is in sight
_GLANCE, _LETTERS_A_SECOND = 1.0, 16
_MOST_SECONDS = 10
_TOP, _BOTTOM = 48, HEIGHT - 38  # under the HUD, and over the subtitles
_CLEARANCE = 10  # pixels to each side of the line of fire


def readable(world: World) -> Board | None:
    """The nearest sign or terminal, if it is near enough to read."""
    player = world.state.player
    boards: tuple[Board, ...] = (*world.level.signs, *world.level.terminals)
    near = [
        (math.dist(board.centre, (player.x, player.y)), board)
        for board in boards
        if abs(board.box[0] + 0.5 - player.x) < _SEEN_X
        and abs(board.box[1] + 0.5 - player.y) < _SEEN_Y
        and board.text.strip()
    ]
    for away, board in sorted(near, key=lambda entry: entry[0]):
        angle = math.atan2(board.centre[1] - player.y, board.centre[0] - player.x)
        seen = ray_end(world.scene(), player.x, player.y, angle, away) if away > _BESIDE else None
        if not seen or math.dist(seen, board.centre) < 0.5:
            return board
    return None


class Boards:
    def __init__(self) -> None:
        self.shown: Board | None = None
        self.rect: pygame.Rect | None = None  # where it was last drawn
        self._next: Board | None = None  # passed while another was being read
        self._read_by = 0

    def hear(self, world: World, event: ev.Event) -> None:
        if isinstance(event, ev.BystanderHelped) and (
            text := world.level.spawns[event.bystander].text.strip()
        ):
            over = event.x - 0.5, event.y - 1, event.x + 0.5, event.y
            self._show(Terminal(-1, over, text), event.tick)

    def _show(self, board: Board, now: int) -> None:
        self.shown, self._next, self.rect = board, None, None
        seconds = _GLANCE + len(board.text) / _LETTERS_A_SECOND
        self._read_by = now + ticks(min(seconds, _MOST_SECONDS))

    def follow(self, world: World) -> None:
        near, now, player = readable(world), world.state.tick, world.state.player
        if near and near is not self.shown:
            self._next = near
        stopped_at = near and not player.vx and abs(near.centre[0] - player.x) < _BESIDE
        if self.shown and self.shown.index < 0 and now < self._read_by:
            return  # a bystander is heard out
        if stopped_at and near is self.shown:
            self._next = None
        elif self._next and (stopped_at or now >= self._read_by):
            self._show(self._next, now)
        elif not near and now >= self._read_by:
            self.shown = self.rect = None

    def draw(
        self,
        surface: pygame.Surface,
        camera: Camera,
        world: World,
        options: Options,
        taken: Sequence[pygame.Rect],
    ) -> None:
        """`taken` are the parts of the screen in which something else is written."""
        if not (board := self.shown):
            return
        text = options.name_keys(board.text)
        lines = wrap(text, 200 if len(text) < 130 else 330)[:12]
        size = max(map(text_width, lines)) + 12, len(lines) * LINE_HEIGHT + 7
        shot = forecast_aim(world.scene(), aiming(world, options))
        path = [camera.at(*point) for point in shot.path]

        def is_clear(rect: pygame.Rect) -> bool:
            wide = rect.inflate(2 * _CLEARANCE, 2 * _CLEARANCE)
            return rect.collidelist(taken) < 0 and not any(map(wide.clipline, pairwise(path)))

        if not (self.rect and self.rect.size == size and is_clear(self.rect)):
            places = filter(is_clear, _places(size))
            self.rect = min(places, key=lambda rect: _hides(rect, camera, world), default=None)
        accent = GREEN if isinstance(board, Terminal) else CYAN
        x, y = camera.at(*board.centre)
        glow(surface, (x, y - 2), accent, 18, 0.4)
        draw_centred(surface, icon("speech", accent), (x, y - 13))
        if rect := self.rect:
            draw_panel(surface, rect, accent)
            draw_text(surface, "\n".join(lines), (rect.x + 6, rect.y + 5), WHITE)
            draw_centred(surface, icon("speech", accent), (rect.x, rect.y))


def _places(size: tuple[int, int]) -> list[pygame.Rect]:
    """The best first."""
    rect = pygame.Rect((0, 0), size)
    rows = rect.move_to(bottom=_BOTTOM - 14), rect.move_to(bottom=_BOTTOM), rect.move_to(top=_TOP)
    sides = {"centerx": WIDTH // 2}, {"left": 30}, {"right": WIDTH - 30}
    return [row.move_to(**side) for side in sides for row in rows]


def _hides(rect: pygame.Rect, camera: Camera, world: World) -> int:
    """How much it would hide there: nothing over deep ground, and most over what lies underfoot."""
    level, feet = world.level, camera.at(0, world.state.player.y)[1]
    points: list[Point] = [
        (x, y) for x in (rect.left, rect.centerx, rect.right) for y in (rect.top, rect.bottom)
    ]
    cells = [(int((x + camera.left) // TILE), int((y + camera.top) // TILE)) for x, y in points]
    open_cells = sum(
        level.tiles[min(max(row, 0), level.height - 1)][col] < tiles.CONCRETE
        for col, row in cells
        if 0 <= col < level.width
    )
    return 1 + (open_cells > 0) * 2 if rect.top > feet else 2
