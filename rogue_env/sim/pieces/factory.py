"""Gives each piece of a level its behaviour."""

from importlib import import_module

from rogue_env.level.items import ITEMS
from rogue_env.level.model import Level

from .behaviour import PieceBehaviour
from .crumbling import CrumbleBehaviour
from .doors import ClosingDoor, HandDoor
from .execution import ExecutionBehaviour
from .exit import ExitBehaviour
from .lock_in import HatchBehaviour, LockInBehaviour
from .machinery import LaserBehaviour, PlatformBehaviour, SawBehaviour
from .plates import PlateBehaviour
from .respawn import RespawnBehaviour
from .supplies import CallPointBehaviour, CrateSupply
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
    behaviours += [PlateBehaviour(piece) for piece in level.plates]
    behaviours += [
        HandDoor(door) if door.by_hand else ClosingDoor(door)
        for door in level.doors
        if door.can_close
    ]
    behaviours += [CrumbleBehaviour(piece) for piece in level.crumbles]
    behaviours += [HatchBehaviour(piece) for piece in level.hatches]
    behaviours += [LockInBehaviour(piece) for piece in level.lock_ins]
    behaviours += [CrateSupply(piece) for piece in level.supplies if piece.kind != "stim"]
    behaviours += [CallPointBehaviour(piece) for piece in level.call_points]
    behaviours += [RespawnBehaviour(piece) for piece in level.respawns]
    behaviours += [ExecutionBehaviour(piece) for piece in level.executions]
    behaviours += [TerminalBehaviour(piece) for piece in level.terminals]
    behaviours += [ExitBehaviour(piece) for piece in level.exits]
    for number, behaviour in enumerate(behaviours):
        behaviour.number = number
    return behaviours
