"""Moves that the navigation graph knows nothing of, each done by a person with unsteady hands."""

import pytest

from tests.arena import level_source
from train.playtest.reference_route import ReferenceRoute
from train.playtest.rollouts import EpisodeSetup, play_episodes
from train.playtest.roster import enter
from train.search.solve import solve

PLATFORM = '[[platform]]\nat = "K"\npath = "k"\nspeed = 4\npause = 2\n[tuning]\njump_height = 3.4'
GATE = '[[door]]\nat = "A"\n[[switch]]\nat = "a"\nopens = "A"\nshot_only = true'

CRATE_ON_A_LIFT = """
    ..................X.
    ..............######
    ..............######
    ..............######
    ..............######
    .KKKKK##############
    ......##############
    ......##############
    ......##############
    ......##############
    ..........c..P.....#
    #k##################
"""
CRATE_ON_A_FERRY = """
    ..........................X.
    ........................####
    ........................####
    ........................####
    P...c...................####
    ########KKKK....k...########
"""
BOMB_DOWN_A_HOLE = """
    ##########################
    #.....................A...
    #.....................A...
    #P..O.................A..X
    ###########.##############
    ###########.##############
    ###########.##############
    ###########.a#############
    ##########################
"""
RAIL_FROM_A_CRATE = """
    ##########################
    #.........A......#########
    #.........A......|..a...M#
    #.........A......#########
    #.........A......#########
    #.........A...............
    #X........A.R.P.c........#
    ##########################
"""
LASERS = """
    ########################################
    #.......1.........1.........1..........#
    #......................................#
    #P....................................X#
    ########################################
"""
LEVELS = {
    "a crate on a lift": level_source(CRATE_ON_A_LIFT, PLATFORM),
    "a crate on a ferry": level_source(CRATE_ON_A_FERRY, PLATFORM),
    "a bomb down a hole": level_source(BOMB_DOWN_A_HOLE, GATE),
    "a rail shot from a crate": level_source(
        RAIL_FROM_A_CRATE, f"magazine = 1\n{GATE}\n[tuning]\njump_height = 3.4"
    ),
    "dashes through lasers": level_source(
        LASERS, 'skills = ["dash"]\n[[laser]]\nat = "1"\noff = 0\n[tuning]\nmax_health = 1'
    ),
}


@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * n.startswith("a crate")) for n in LEVELS]
)
def test_the_expert_mostly_manages(name):
    route = solve(LEVELS[name], seed=1).route
    setup = EpisodeSetup(route.scenario, enter("expert", None), route.playbook)
    played = play_episodes(setup, ReferenceRoute(route), range(5))
    assert [each.episode.outcome for each in played].count("won") >= 4
