"""These fail when a change to a rule, a level or the observation leaves a shipped agent behind."""

import pytest

from rogue_env.level.generate import generate_level
from rogue_env.level.load import classic, load_level
from rogue_env.players.neural.shipped import shipped_weights
from tests.arena import level_source
from tools.examine_agents import shipped, wins


@pytest.mark.parametrize("name", classic())
def test_the_agent_of_a_level_still_clears_it(name):
    level = load_level(name).source
    network = shipped("ppo", level)
    assert (network.info.level, network.info.steps > 0) == (name, True)
    assert name in network.info.command
    assert wins(network, [(level, seed) for seed in range(8)]) >= 3


def test_the_generalist_still_clears_levels_that_it_has_never_seen():
    episodes = [(generate_level(10 * seed + 9, 0.3), seed) for seed in range(16)]
    assert wins(shipped("ppo-general"), episodes) >= 8


def test_a_changed_rule_is_noticed():
    level = load_level("1_streets")
    lame = load_level(level.source, {"jump_height": 1}).source
    assert wins(shipped("ppo", level.source), [(lame, 0)]) == 0


def test_the_specialist_plays_only_the_campaign():
    assert shipped_weights("ppo", level_source("PX\n##")) is None
