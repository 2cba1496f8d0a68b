"""Floors of a Descent that take a second: right is the exit, and left a pit."""

from rogue_env.level.descent import floor_source
from rogue_env.level.source import Source
from tests.arena import level_text


def stroll(run):
    rest = f"mods = {list(run.mods)}\n[tuning]\nmax_health = 8\nalarm_interval = 9"
    return Source(floor_source(run).file, level_text("...P.^..X\n...######", rest))
