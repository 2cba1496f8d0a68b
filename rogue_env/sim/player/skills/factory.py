"""Finds the skills that a level grants."""

from importlib import import_module
from typing import get_args

from rogue_env.level.model import Level
from rogue_env.level.schema import SkillName

from .skill import Skill


def skills_of(level: Level) -> list[Skill]:
    granted = [name for name in get_args(SkillName) if name in level.skills]
    return [import_module(f"rogue_env.sim.player.skills.{name}").SKILL for name in granted]
