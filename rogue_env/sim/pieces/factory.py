"""Gives each piece of a level its behaviour."""

from importlib import import_module

from rogue_env.level.items import ITEMS
from rogue_env.level.model import Level

from .behaviour import PieceBehaviour
from .exit import ExitBehaviour
from .machinery import LaserBehaviour, PlatformBehaviour, SawBehaviour
from .switches import SwitchBehaviour
from .terminal import TerminalBehaviour


def behaviours_of(level: Level) -> list[PieceBehaviour]:
    """In the order in which they act."""
    behaviours: list[PieceBehaviour] = [PlatformBehaviour(piece) for piece in level.platforms]
    behaviours += [SawBehaviour(piece) for piece in level.saws]
    behaviours += [LaserBehaviour(piece) for piece in level.lasers]
    for item in level.items:
        module = ITEMS[item.kind].behaviour if item.kind in ITEMS else "barrel"
        behaviours.append(import_module(f"rogue_env.sim.pieces.{module}").BEHAVIOUR(item))
    behaviours += [SwitchBehaviour(piece) for piece in level.switches]
    behaviours += [TerminalBehaviour(piece) for piece in level.terminals]
    behaviours += [ExitBehaviour(piece) for piece in level.exits]
    return behaviours
