"""The manual's lists are those of the code."""

import re
from pathlib import Path

from rogue_env import ACHIEVEMENTS, SimpleActions, tasks
from rogue_env.env import entity_layout

DOCS = Path(__file__).parents[2] / "docs"


def first_column(page, heading):
    text = (DOCS / page).read_text("utf-8").split(f"# {heading}\n")[1].split("\n#")[0]
    cells = " ".join(re.findall(r"^\| (`[^|]*)\|", text, re.MULTILINE))
    return tuple(re.findall(r"`(\w+)`", cells))


def test_tasks_and_achievements():
    assert first_column("tasks.md", "Baselines")[: len(tasks())] == tuple(tasks())
    assert first_column("tasks.md", "Achievements") == ACHIEVEMENTS


def test_the_entity_layout():
    player, things = entity_layout.PLAYER, entity_layout.THING
    assert (
        first_column("observations.md", f"`player`: {len(player)} `float32`") == entity_layout.HUD
    )
    heading = f"`things`: {entity_layout.MOST_THINGS}×{len(things)} `float32`"
    assert first_column("observations.md", heading) == things


def test_the_simple_actions():
    names = ", ".join(f"`{name}`" for name in SimpleActions.names)
    listed = f"`Discrete({len(SimpleActions.names)})` | {names};"
    assert listed in (DOCS / "environments.md").read_text("utf-8")
