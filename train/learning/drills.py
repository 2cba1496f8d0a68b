"""Short levels of rooms that are drawn at random.

The generators have a few dozen rooms to train on, which an agent learns by heart. No drill comes
twice, so it has to read the guidance.
"""

import math
from random import Random
from typing import get_args

from rogue_env.level.errors import LevelError
from rogue_env.level.generate.layout import Pick, lay_out
from rogue_env.level.generate.recipe import Recipe, write_level
from rogue_env.level.generate.rooms import rooms_of
from rogue_env.level.load import build_level
from rogue_env.level.schema import SkillName
from rogue_env.level.source import Source
from rogue_env.planning.goals import Goal
from rogue_env.planning.guide import Guide
from rogue_env.sim.world import World

from .scattered_room import scattered_room

_GATE_SHARE = 0.6
_SKILL_ODDS = 0.3


def drill(seed: int, difficulty: float) -> Source:
    """One that the guide knows a way through."""
    random = Random(seed)
    # Settled first, since a gate is the likelier to be thrown away.
    is_gate = random.random() < _GATE_SHARE
    while True:
        try:
            source = _draw(seed, difficulty, is_gate, random)
            if _has_a_way(source):
                return source
        except LevelError:
            pass


def _draw(seed: int, difficulty: float, is_gate: bool, random: Random) -> Source:
    start, finish = random.sample(rooms_of("train")["end"], 2)
    rooms = [start, *(scattered_room(is_gate, random) for _ in range(1 if is_gate else 2))]
    plots = lay_out([*map(Pick, rooms), Pick(finish, backward=True)], random.choice((-1, 1)))
    skills = tuple(skill for skill in get_args(SkillName) if random.random() < _SKILL_ODDS)
    text = write_level(Recipe(plots, skills=skills), difficulty, random.getrandbits(32), seed)
    return Source(f"drill_{seed}.toml", text)


def _has_a_way(source: Source) -> bool:
    world = World(build_level(source), 0)
    guide = Guide(world)
    if guide.plan.goal.risky or guide.distance == math.inf:
        return False
    onward = guide.planner.plan(Goal("exit"), world.cache.all_doors, None).routes
    return onward.distance(guide.plan.routes.end(guide.node)) < math.inf
