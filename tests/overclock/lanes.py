"""Overclock on a stretch of corridor drawn by the test."""

import re

import gymnasium
from msgspec.structs import replace

from rogue_env.level import corridor
from rogue_env.level.load import build_level
from rogue_env.level.segments import AIR_ROWS
from rogue_env.sim.buttons import press
from rogue_env.sim.endless.overclock import Overclock

IDLE = press()
FIRE = press(gun=1)
TOP_SPEED = {"sweep_start": 15}


def endless(seed=0, **arguments):
    env = gymnasium.make("rogue_env:RogueEndless-v0", **arguments).unwrapped
    env.reset(seed=seed)
    return env


def lane(drawn, **arguments):
    """The air above the floor, from the start onward. It is stepped a tick at a time."""
    env = endless(**{"frame_skip": 1} | arguments)
    rows = [""] * AIR_ROWS + drawn.split()
    width = corridor.GATE + corridor.LENGTH + 30
    air = [("." * corridor.GATE + row).ljust(width, ".") for row in rows[-AIR_ROWS:]]
    air[-1] = air[-1][: corridor.GATE] + "P" + air[-1][corridor.GATE + 1 : -1] + "X"
    solid = ["#" * width] * 2
    tables = "'''\n" + "\n".join(solid + air + solid) + "\n'''\n"
    tables += '[[saw]]\nat = "*"\n' * ("*" in drawn)
    text = re.sub(r"(?s)'''.*(?=\[tuning\])", lambda _: tables, env.source.text)
    district = corridor.as_district(build_level(replace(env.source, text=text)), 0, 1)
    start_in(env, district, 0)
    return env


def start_in(env, district, seed):
    env.world = Overclock(district, seed, env.magazine, env.hard, env.invulnerable)
    env.rewind(env.clone_state())  # or its steps would still go to the world that it had


def hold(env, action, steps):
    """The events of those steps."""
    events = []
    for _ in range(steps):
        env.advance(action)
        events += env.events
    return events


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]
