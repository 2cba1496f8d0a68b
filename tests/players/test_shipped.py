"""The shipped agents play as well as the manual says. A change to a rule, a level or the
observation may leave one behind."""

import re
from pathlib import Path

import pytest
from scipy.stats import binom

from rogue_env.level.load import campaign, classic, load_level
from rogue_env.players.neural.agent import Network
from rogue_env.players.neural.shipped import WEIGHTS_DIR, shipped_weights
from tests.arena import level_source
from tools.examine_agents import generated_case, shipped, wins

EPISODES = 40
MANUAL = (Path(__file__).parents[2] / "docs" / "training.md").read_text(encoding="utf-8")
SPECIALISTS = sorted(file.stem for file in WEIGHTS_DIR.glob("*.npz") if file.stem != "general")


def fewest_wins(title, column, episodes=EPISODES):
    """Of an agent at its advertised rate, but for 1 run in 500: another processor's rounding
    redraws the luck. A perfect hundred may have been luck too."""
    row = re.search(rf"^\| {re.escape(title)} \|(.*)", MANUAL, re.M)[1]
    rate = min(int(re.search(r"\d+", row.split("|")[column])[0]), 98) / 100
    return binom.ppf(0.002, episodes, rate)


@pytest.mark.parametrize(
    ("name", "episodes"),
    [(name, EPISODES // 2 if name in campaign() else EPISODES) for name in SPECIALISTS]
    + [pytest.param(name, 100, marks=pytest.mark.slow) for name in campaign()],
)
def test_the_agent_of_a_level_clears_it_as_often_as_advertised(name, episodes):
    level = load_level(name).source
    network = shipped("ppo", level)
    assert network.info.level == name and name in network.info.command
    won = wins(network, [(level, seed) for seed in range(episodes)])
    assert won >= fewest_wins(f"`{name}`", 0, episodes)


def test_every_level_of_both_campaigns_has_its_agent():
    assert sorted([*campaign(), *classic()]) == SPECIALISTS


@pytest.mark.parametrize(("version", "difficulty"), [(0, 0.3), (0, 0.6), (0, 0.9), (1, 0.3)])
def test_the_generalist_clears_unseen_levels_as_often_as_advertised(version, difficulty):
    title, levels = generated_case(version, difficulty, EPISODES)
    episodes = [(level, seed) for seed, level in enumerate(levels)]
    assert wins(shipped("ppo-general"), episodes) >= fewest_wins(title, 1)


def test_an_agent_that_has_dropped_to_about_half_is_noticed():
    level = load_level("1_streets").source
    network = shipped("ppo", level)
    *hidden, (weights, biases) = network.layers
    unsure = Network([*hidden, (weights * 0.58, biases * 0.58)], network.info)
    won = wins(unsure, [(level, seed) for seed in range(EPISODES)])
    assert EPISODES / 4 < won < fewest_wins("`1_streets`", 0)


def test_the_specialist_plays_only_the_shipped_levels():
    assert shipped_weights("ppo", level_source("PX\n##")) is None
