"""The aim marker: what would become of a shot fired now, and whom it would harm."""

from itertools import pairwise

import pygame

from rogue_env.planning.forecast import Forecast, forecast_aim
from rogue_env.sim.buttons import AIM_FOR, HEADING, Buttons
from rogue_env.sim.scene import Scene
from rogue_env.sim.state import Crate, Enemy, Player, Round
from rogue_env.sim.weapons.antimatter import Beam
from rogue_env.sim.weapons.blasts import reaches, reaches_crate
from rogue_env.sim.weapons.flight import Contact, fly
from rogue_env.sim.weapons.gun import chamber, fan_turn
from rogue_env.sim.world import World

from ..camera import TILE, Camera
from ..light import dotted, dotted_ring
from ..options import Options
from ..palette import ASH, GREEN, INK, ORANGE, RED, VIOLET, mix
from ..sprites import draw_centred, icon, sprite, washed


def aiming(world: World, options: Options) -> Player:
    """The player as a shot fired now would leave: with a mouse, that may be against the run."""
    player = world.state.player
    if options.aim:
        player = player.copy()
        player.facing, player.held = options.aim[0], Buttons(aim=AIM_FOR[options.aim[1]])
    return player


def draw_aim(
    surface: pygame.Surface, camera: Camera, world: World, options: Options, clock: int
) -> None:
    """A green ring where a round would turn and come back; a red cross where it would be lost."""
    player = aiming(world, options)
    shot, erases = forecast_aim(world.scene(), player), world.tuning.barrels[player.barrel].erases
    loaded = bool(player.antimatter if erases else world.state.ammo)
    colour = (VIOLET if erases else GREEN if shot.comes_back else RED) if loaded else ASH
    path = [camera.at(*point) for point in shot.path]
    marker = camera.at(*shot.marker)
    if options.full_aim_line or (erases and loaded):
        for start, end in pairwise(path):
            dotted(surface, start, end, mix(INK, colour, 0.75), 4)
        for corner in path[2:]:
            pygame.draw.circle(surface, colour, corner, 2, 1)
    elif shot.contacts and len(path) > 2:  # a stub shows which way it would rebound
        x, y = pygame.Vector2(marker).move_towards(path[2], 20)
        dotted(surface, marker, (x, y), mix(INK, colour, 0.8), 3, 2)
    if options.aim:  # the pointer seldom lies on the line of fire, so its first stretch is shown
        near, far = (pygame.Vector2(path[0]).move_towards(marker, gap) for gap in (18, 62))
        dotted(surface, (near.x, near.y), (far.x, far.y), mix(INK, colour, 0.8), 6, dash=1)
    picture = sprite("aim.erase" if erases else "aim.back" if shot.comes_back else "aim.lost")
    view = surface.get_rect().inflate(-10, -10)
    if not view.collidepoint(marker) and (seen := view.clipline(path[0], marker)):
        marker = seen[1]  # it ends off screen: the verdict waits at the edge
    draw_centred(surface, picture if loaded else washed(picture, ASH, 0.8, 150), marker)
    if loaded:
        _draw_warnings(surface, camera, world, player, shot, clock)


def at_stake(world: World, player: Player, shot: Forecast) -> tuple[list[Crate], list[Enemy]]:
    """The canisters that a shot would set off, and the bystanders whom it or they would kill."""
    crates = [crate for crate in world.awake_crates if crate.explosive]
    people = [enemy for enemy in world.awake if not enemy.row.hostile]
    if not (crates or people):
        return [], []
    scene, radius = _without_canisters(world), world.tuning.canister_radius
    contacts = *shot.contacts, *_rest_of_fan(world, player)
    met = {(contact.what, contact.which) for contact in contacts}
    if world.tuning.barrels[player.barrel].erases:
        beam = Beam(world.scene(), _chambered(world, player, 0.0))
        return [], [person for person in people if beam.meets(person)]
    blasts = [crate for crate in crates if ("canister", crate.index) in met]
    for lit in blasts:  # which grows with the chain
        blasts += [
            c for c in crates if c not in blasts and reaches_crate(scene, lit.x, lit.y, radius, c)
        ]
    return blasts, [
        person
        for person in people
        if ("enemy", person.index) in met
        or any(reaches(scene, lit.x, lit.y, radius, person.x, person.y) for lit in blasts)
    ]


def _without_canisters(world: World) -> Scene:
    """One that has gone off shelters nobody."""
    player = world.state.player
    crates = [crate for crate in world.awake_crates if not crate.explosive]
    return Scene(world.cache, world.terrain, None, player.x, player.y, [], [], crates)


def _rest_of_fan(world: World, player: Player) -> list[Contact]:
    """What the rounds after the first would meet."""
    scene = world.scene()
    barrel, aim = world.tuning.barrels[player.barrel], HEADING[player.held.aim]
    met: list[Contact] = []
    for place in range(1, min(barrel.rounds, world.state.ammo)):
        turn = fan_turn(barrel, place, aim)
        fly(scene, _chambered(world, player, turn), 3 * world.tuning.round_range, met)
    return met


def _chambered(world: World, player: Player, turn: float) -> Round:
    return chamber(world.scene(), player.barrel, player.facing, HEADING[player.held.aim], turn)


def _draw_warnings(
    surface: pygame.Surface,
    camera: Camera,
    world: World,
    player: Player,
    shot: Forecast,
    clock: int,
) -> None:
    blasts, victims = at_stake(world, player, shot)
    radius, view = world.tuning.canister_radius, surface.get_rect().inflate(-12, -12)

    def warn(picture: pygame.Surface, x: float, y: float) -> None:
        draw_centred(surface, picture, pygame.Rect(camera.at(x, y), (0, 0)).clamp(view).topleft)

    for crate in blasts:
        hurts = reaches(_without_canisters(world), crate.x, crate.y, radius, player.x, player.y)
        at = camera.at(crate.x, crate.y)
        for inset in (0, 1):
            dotted_ring(surface, at, radius * TILE - inset, RED if hurts else ORANGE, clock / 120)
        warn(sprite("aim.blast"), crate.x, crate.y - 1)
        if hurts:
            warn(icon("alert", RED), player.x, player.y - 1.3)
    for person in victims:
        warn(sprite("aim.spare"), person.x, person.y - 1)
