"""A program that has played ends quietly, though the levels' caches still hold pymunk's spaces."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

PROGRAM = """
import gymnasium
env = gymnasium.make("rogue_env:Rogue-v0")
env.reset(seed=0)
for _ in range(20):
    env.step([2, 0, 0, 1, 0])
"""


@pytest.mark.parametrize("settings", [{}, {"ROGUE_COMPILE": "0"}], ids=["as built", "uncompiled"])
def test_a_program_that_has_played_ends_quietly(settings):
    ended = subprocess.run(
        [sys.executable, "-W", "ignore", "-c", PROGRAM],
        env=os.environ | settings,
        cwd=Path(__file__).parents[1],
        capture_output=True,
        text=True,
    )
    assert (ended.returncode, ended.stderr[-500:]) == (0, "")
