"""A small level casts its shots without pymunk, and must get pymunk's answers to the last bit."""

import math
from itertools import product

import pytest

from rogue_env import Level, tasks
from rogue_env.level.load import build_level
from rogue_env.level.tasks import build_task
from rogue_env.level.terrain import open_terrain
from rogue_env.level.tiles import ONE_WAY
from rogue_env.sim.physics.outline import Outline

HEADINGS = [
    (dx / math.hypot(dx, dy), dy / math.hypot(dx, dy))
    for dx, dy in product((-1, 0, 1), repeat=2)
    if dx or dy
]
# Sides of 49 and 98 tiles have normals that are not quite 1.
ODD_LENGTHS = f"map = '''\n.{'M' * 49}.\n{'.' * 51}\n.P...|..M..X\n.{'#' * 49}.\n'''"


def answers(outline, level):
    for row, col in product(range(level.height), range(level.width)):
        if level.tiles[row][col] <= ONE_WAY:
            for (dx, dy), down in product(HEADINGS, (0.2, 0.8)):
                face = outline.ahead(col + 0.5, row + down, dx, dy, 10)
                yield face and (face.normal_x, face.normal_y, face.depth, face.metal)


@pytest.mark.parametrize("task", [*sorted(set(tasks()) - {"recall"}), None])
def test_it_meets_the_faces_that_pymunk_does(task):
    level = build_task(task, 4) if task else build_level(Level.from_text(ODD_LENGTHS))
    own, by_pymunk = Outline(open_terrain(level)), Outline(open_terrain(level))
    by_pymunk._sides = []
    assert list(answers(own, level)) == list(answers(by_pymunk, level))
    assert by_pymunk._spaces and not own._spaces
