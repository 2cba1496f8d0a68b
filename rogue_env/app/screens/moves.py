"""The pause menu's guide to what the player can do in this level."""

from collections.abc import Iterator
from typing import NamedTuple

import pygame

from rogue_env.sim.world import World
from rogue_env.view.chrome import draw_panel
from rogue_env.view.font import LINE_HEIGHT, draw_text, wrap
from rogue_env.view.options import Options
from rogue_env.view.palette import CYAN, DUSK, MIST, PINK, VIOLET, WHITE, YELLOW
from rogue_env.view.sprites import draw_centred, icon

_NAMES, _WORDS = 22, 66  # pixels from the panel's left edge
_GAP = 4


class Move(NamedTuple):
    name: str
    icon: str
    words: str


_RECALL = Move("Recall", "aim.back", "Hold {recall} to pull in loose rounds that lie near you.")
_SWAP = Move("Barrels", "goal", "{swap} swaps them. They all share the one magazine.")
_SKILLS = {
    "kick": (
        Move("Kick", "skill.kick", "{kick} shoves and stuns whatever is just ahead."),
        Move("Parry", "skill.kick", "{kick} just as a shot reaches you sends it back."),
    ),
    "dash": (Move("Dash", "skill.dash", "{dash} takes you through thin walls and lasers."),),
    "vault": (Move("Vault", "skill.vault", "Land on an enemy's head to spring higher."),),
    "wall_run": (
        Move("Wall run", "skill.wall_run", "Jump at a wall and hold toward it. {jump} leaps off."),
    ),
    "decoy": (
        Move("Decoy", "skill.decoy", "{gadget} leaves a double that draws their fire."),
        Move("Burst", "skill.decoy", "{gadget} again bursts it, and stuns all who are near."),
    ),
}
_METER = "{} fill it, and repeats pay less. Once it is full, all but you slow down."


def moves_in(world: World) -> Iterator[Move]:
    if world.tuning.recall_range:
        yield _RECALL
    if len(world.state.player.barrels) > 1:
        yield _SWAP
    for skill, moves in _SKILLS.items():
        if skill in world.level.skills:
            yield from moves
    fills = "Kills, tricks, speed and barrels in turn" if world.level.par else "Kills and tricks"
    yield Move("Meter", "bolt", _METER.format(fills))


def draw_moves(surface: pygame.Surface, area: pygame.Rect, world: World, options: Options) -> None:
    """From the top of `area` down, as far as it needs."""
    entries = [
        (move, wrap(options.name_keys(move.words), area.width - _WORDS - 6))
        for move in moves_in(world)
    ]
    height = 22 + sum(len(lines) * LINE_HEIGHT + _GAP for _, lines in entries)
    draw_panel(surface, (*area.topleft, area.width, height), VIOLET)
    draw_text(surface, "MOVES", (area.left + 9, area.top + 7), PINK)
    top = area.top + 21
    for move, lines in entries:
        surface.fill(DUSK, (area.left + 8, top - 3, area.width - 16, 1))
        draw_centred(surface, icon(move.icon, CYAN), (area.left + 13, top + 4))
        draw_text(surface, move.name, (area.left + _NAMES, top + 1), WHITE)
        for line in lines:
            _draw_with_keys(surface, line, (area.left + _WORDS, top + 1))
            top += LINE_HEIGHT
        top += _GAP


def _draw_with_keys(surface: pygame.Surface, line: str, at: tuple[int, int]) -> None:
    """The keys are picked out by drawing ever shorter beginnings of the line over each other."""
    draw_text(surface, line, at, MIST)
    for end in reversed(range(len(line))):
        if line[end] == "]":
            draw_text(surface, line[: end + 1], at, YELLOW)
        elif line[end] == "[":
            draw_text(surface, line[:end], at, MIST)
