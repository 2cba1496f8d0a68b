"""Builds every enemy from its row in the cast table."""

from __future__ import annotations

import math
from importlib import import_module
from random import Random
from typing import TYPE_CHECKING

from rogue_env.level.model import Level

from ..state import Enemy
from .behaviour import Behaviour

if TYPE_CHECKING:
    from ..world import World


def behaviours_of(level: Level) -> list[Behaviour]:
    """One for each enemy."""
    kinds = {spawn.kind for spawn in level.spawns}
    found = {kind: import_module(f"rogue_env.sim.enemies.{kind}").BEHAVIOUR for kind in kinds}
    return [found[spawn.kind] for spawn in level.spawns]


def make_enemies(world: World, stream: Random) -> list[Enemy]:
    """The level's enemies at their posts, each a little different by the episode's seed."""
    cache, tuning = world.cache, world.tuning
    if cache.posted_enemies is None:
        cache.posted_enemies = [post_enemy(world, i) for i in range(len(world.level.spawns))]
    enemies = [enemy.copy() for enemy in cache.posted_enemies]
    draw, aim_error = stream.random, math.radians(tuning.aim_error)
    for enemy in enemies:
        enemy.pace = world.pace * (1 + tuning.variance * (2 * draw() - 1))
        enemy.patience = (1 + tuning.variance * (2 * draw() - 1)) / world.pace
        enemy.aim_error = aim_error * (2 * draw() - 1)
    return enemies


def post_enemy(world: World, index: int) -> Enemy:
    spawn = world.level.spawns[index]
    row = world.tuning.enemies[spawn.kind]
    y = spawn.y + 0.5 - row.height / 2 if row.moves == "walks" else spawn.y
    enemy = Enemy(index, spawn.kind, row, spawn.x, y)
    enemy.facing, enemy.counts = spawn.facing, row.killable and spawn.counts
    world.behaviour(enemy).place(world, enemy, spawn)
    if spawn.origin == "hatch":
        enemy.mode = "absent"
    elif spawn.origin == "alarm":
        enemy.health = 0
    return enemy
