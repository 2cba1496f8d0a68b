"""The player: a body in the pose of its state, a gun arm that aims, and a scarf."""

import math
from functools import cache

import pygame

from rogue_env.level.units import ticks
from rogue_env.sim import events as ev
from rogue_env.sim.buttons import HEADING
from rogue_env.sim.physics.sweep import sweep_y
from rogue_env.sim.state import Player
from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..light import dotted_ring, glow
from ..palette import CYAN, GREEN, INK, ORANGE, RED, RUST, VIOLET, YELLOW, mix
from ..sprites import draw_standing, first_drawn, outlined, pictures, sprite, washed
from .particles import Echo, Particles

BLINK_TICKS = 24  # one whole blink while invulnerable: two and a half a second
_FRAME_TICKS = {"idle": 20, "running": 3, "wall_run": 4, "victory": 14}
_DYING_TICKS = 9  # for each frame
_FURTHEST_FALL = 16.0  # tiles, and out of view
_UNARMED = frozenset({"dying", "hurt", "dash", "kick", "victory", "wall_run", "wall_slide"})
_CANVAS = 32, 20
_SHOULDER = 15, 12
_SCARF_LINKS, _LINK = 7, 1.8


@cache
def figure(pose: str, frame: int, facing: int, barrel: str, aim: int) -> pygame.Surface:
    body = sprite(f"operative.{pose}", frame, outline=None)
    picture = pygame.Surface(_CANVAS, pygame.SRCALPHA)
    picture.blit(body, body.get_rect(midbottom=(_CANVAS[0] // 2, _CANVAS[1])))
    if pose not in _UNARMED:
        hold = "raised" if aim else "level"
        arm = sprite(first_drawn(f"{barrel}.{hold}", f"pistol.{hold}"), outline=None)
        x, y = (
            _SHOULDER[0] - (pose == "shooting" and not frame),
            _SHOULDER[1] + 2 * (pose == "landing"),
        )
        top = y + 2 - arm.get_height() if aim < 0 else y - 1 if aim else y - arm.get_height() // 2
        arm = pygame.transform.flip(arm, False, aim > 0)
        if aim:  # held further out and edged, or it would merge with the face or the legs
            x += 2
            edge = outlined(arm, INK)
            picture.blit(edge, (x + 3, top - 1), edge.get_rect(left=4))
        picture.blit(arm, (x, top))
    return outlined(pygame.transform.flip(picture, facing < 0, False), INK)


def plain_pose(world: World) -> str:
    """The pose that the state alone gives. The legs keep running or jumping under a busy gun."""
    player, now, state = world.state.player, world.state.tick, world.player_state
    if state == "dying":
        return state
    if player.dashing:
        return "dash"
    if now < player.parry_until:
        return "kick"
    if not player.grounded:
        if player.pushing and now < player.wall_until and state != "shooting":
            return "wall_run" if player.climb_left > 0 else "wall_slide"
        return "jumping" if player.vy < 0 else "falling"
    return "running" if player.vx else state


def _picture(world: World, player: Player, pose: str, frame: int) -> pygame.Surface:
    frame %= len(pictures()[f"operative.{pose}"])
    like = world.tuning.barrels[player.barrel].like
    return figure(pose, frame, player.facing, like, HEADING[player.held.aim])


def draw_ghost(surface: pygame.Surface, camera: Camera, ghost: World) -> None:
    player, pose = ghost.state.player, plain_pose(ghost)
    frame = -1 if pose == "dying" else ghost.state.tick // _FRAME_TICKS.get(pose, 5)
    feet = camera.at(player.x, player.y + player.half_height)
    draw_standing(surface, washed(_picture(ghost, player, pose, frame), VIOLET, 0.45, 200), feet)


def draw_decoy(surface: pygame.Surface, camera: Camera, world: World, clock: int) -> None:
    if not (decoy := world.state.decoy):
        return
    x, y = camera.at(decoy.x, decoy.y + world.state.player.half_height)
    picture = washed(figure("victory", clock // 14 % 2, 1, "pistol", 0), CYAN, 0.7, 190)
    width, height = picture.get_size()
    glow(surface, (x, y - 6), CYAN, 20, 0.3)
    for row in range(height - 1):
        if (row + clock // 8) % 4:
            surface.blit(picture, (x - width // 2, y - height + 1 + row), (0, row, width, 1))
    left = (decoy.until - world.state.tick) / max(1, ticks(world.tuning.decoy_time))
    pygame.draw.line(surface, CYAN, (x - 7 * left, y), (x + 7 * left, y))
    dotted_ring(
        surface, (x, y - 7), world.tuning.burst_radius * TILE, mix(INK, CYAN, 0.5), clock / 200
    )


class Operative:
    def __init__(self, world: World) -> None:
        player = world.state.player
        self._scarf = [pygame.Vector2(player.x, player.y) * TILE for _ in range(_SCARF_LINKS)]
        self._landed_at = self._hurt_at = -100

    def hear(self, event: ev.Event) -> None:
        if isinstance(event, ev.Landed) and event.speed > 8:
            self._landed_at = event.tick
        elif isinstance(event, ev.Hit) and event.target == "player":
            self._hurt_at = event.tick

    def follow(self, world: World, elapsed: int, clock: int, particles: Particles) -> None:
        player = world.state.player
        for tick in range(clock - min(elapsed, 6), clock):
            held = pygame.Vector2(player.x * TILE - player.facing * 2, player.y * TILE - 2.5)
            for number, link in enumerate(self._scarf):
                link += -player.facing * 0.7, 0.3 + 0.16 * number * math.sin(tick / 5 - number)
                link.update(held.move_towards(link, _LINK if number else 0))
                held = link
        hasted = clock < player.stim_until and player.vx and clock % 4 < elapsed
        if world.state.outcome == "playing" and (
            (player.dashing and clock % 2 < elapsed) or hasted
        ):
            at = player.x, player.y + player.half_height - (_CANVAS[1] / 2) / TILE
            colour = CYAN if player.dashing else GREEN
            picture = _picture(world, player, *self._pose(world, clock))
            particles.add(Echo(clock, 10, at, picture, colour))

    def draw(
        self, surface: pygame.Surface, camera: Camera, world: World, aimed: Player, clock: int
    ) -> None:
        """`aimed` is the player as the gun is to be shown, which may be running backward."""
        player, (pose, frame) = world.state.player, self._pose(world, clock)
        fallen = _fallen(world, clock - world.state.tick) if pose == "dying" else 0.0
        x, y = feet = camera.at(player.x, player.y + player.half_height + fallen)
        shown = player if pose in _UNARMED and pose != "kick" else aimed
        is_backward = pose == "running" and shown.facing != player.facing
        picture = _picture(world, shown, pose, -frame if is_backward else frame)
        if pose == "hurt":
            picture = washed(picture, RED, 0.45)
        elif (
            player.health
            and clock < player.invulnerable_until
            and clock % BLINK_TICKS < BLINK_TICKS / 2
        ):
            picture = washed(picture, CYAN, 0.2, 130)
        if pose != "dying":
            glow(surface, (x, y - 8), CYAN, 26, 0.16)
            links = [link - (camera.left, camera.top) for link in self._scarf]
            pygame.draw.lines(surface, RUST, False, [link + (0, 1) for link in links[:-1]])  # noqa: RUF005
            pygame.draw.lines(surface, ORANGE, False, links)
        draw_standing(surface, picture, feet)
        if world.player_state == "retrieving":
            _draw_pull(surface, (x, y - 7), world.tuning.recall_range * TILE, clock)

    def _pose(self, world: World, clock: int) -> tuple[str, int]:
        """The clock runs on after the episode's last tick."""
        player, pose = world.state.player, plain_pose(world)
        if pose == "dying":
            return pose, min(
                (clock - world.state.tick) // _DYING_TICKS, len(pictures()["operative.dying"]) - 1
            )
        if world.state.outcome == "won":
            pose = "victory"
        elif clock - self._hurt_at < 12:
            pose = "hurt"
        elif pose == "kick":
            return pose, player.parry_until - clock < ticks(world.tuning.parry_window) - 1
        elif pose == "shooting":
            return pose, player.shooting_until - clock < ticks(world.tuning.shooting_time) / 2
        elif pose == "idle" and clock - self._landed_at < 6:
            pose = "landing"
        return pose, clock // _FRAME_TICKS.get(pose, 5)


def _fallen(world: World, since: int) -> float:
    """How far the body has dropped since the game stopped, in tiles."""
    player, drop = world.state.player, min(_FURTHEST_FALL, world.cache.gravity * since**2 / 2)
    rows, obstacles = world.terrain.shown_rows, world.moving_solids(player.x, player.y)
    return max(0.0, sweep_y(rows, obstacles, player, drop)) if drop else 0.0


def _draw_pull(surface: pygame.Surface, at: tuple[int, int], reach: float, clock: int) -> None:
    """How far recall reaches, and motes streaming in from there."""
    dotted_ring(surface, at, reach, mix(INK, YELLOW, 0.55), clock / 150)
    for mote in range(10):
        gone = (clock / 26 + mote * 0.37) % 1
        way = pygame.Vector2(1, 0).rotate(mote * 137)
        radius = 8 + min(reach, 56) * (1 - gone)
        pygame.draw.line(
            surface, mix(RUST, YELLOW, gone), at + way * radius, at + way * (radius + 4)
        )
