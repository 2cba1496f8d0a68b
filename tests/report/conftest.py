import pytest

from rogue_env.level.source import Source
from tests.report.workshop import workshop
from train import api
from train.playtest.report import Report

NAME = "</script><script>alert(1)</script> {{ 7 * 7 }}"
CELLAR = Source(
    "<img src=x>.toml",
    f"""
name = "{NAME}"
magazine = 2
time_limit = 20
map = '''
P.....e.......^^...X
##########.#########
##########.#########
##########.#########
##########.#########
##########.#########
##########.#########
####################
'''
""",
)
WALLED = Source("walled.toml", "time_limit = 8\nmap = '''\n" + "..#..\n" * 7 + "P.#.X\n#####\n'''")


@pytest.fixture(scope="session")
def played(tmp_path_factory):
    """A level with a trap, one that cannot be won, and one that cannot be loaded."""
    recorded = tmp_path_factory.mktemp("recorded")
    api.playtest(CELLAR, [], 1, quick=True, workers=1).report.levels[0].replay.save(
        recorded / "one.replay"
    )
    players = ["novice", "regular", "expert", str(recorded)]
    return api.playtest([CELLAR, WALLED, "missing.toml"], players, 3, quick=True, workers=1)


@pytest.fixture(scope="session")
def compared():
    unarmed = api.variant(CELLAR, "unarmed", {"magazine = 2": "magazine = 0"})
    return api.playtest(unarmed, "expert", 2, against=CELLAR, quick=True, workers=1)


@pytest.fixture(scope="session")
def by_hand(played):
    """A level that has every kind of thing and of finding."""
    return Report(seed=0, levels=[workshop(played.report.levels[0])])
