"""Programs written against the release keep working."""

from rogue_train import api

import rogue_env
from tests.release.released import HERE, LEVELS, python, stored


def test_the_program_runs():
    assert python(HERE / "program.py").splitlines()[-1] == "finished"


def test_the_public_names_stay_public():
    names = {"DiscreteActions", "LevelError", "Recorder", "Replay", "ReplayError", "campaign"}
    assert names <= set(rogue_env.__all__)


def test_the_tables_of_a_playtest_keep_their_columns():
    results = api.playtest(LEVELS / "gates.toml", "expert", 1, quick=True, workers=1)
    for table, columns in stored("names.json")["tables"].items():
        assert set(columns) <= set(getattr(results, table).columns), table
